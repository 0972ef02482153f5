import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { createProject, tally } from '../support/project.ts'

test('a class named from data goes by its parent, and one that the source binds keeps its name', async () => {
  const project = createProject({
    options: { targets: ['use'], trace: true },
    packages: ['zod@4.6.7'],
    files: {
      'use.test.js': `import { expect, test } from 'vitest'
        import { z } from 'zod'
        const secret = ['Zq7', 'token'].join('')
        function use(value) {
          value.check?.()
          throw value
        }
        class Known extends Error {}
        const Bound = class extends Known {}
        const computed = { [secret]: class extends Known { check = new Function() } }[secret]
        class Renamed extends RangeError {}
        Object.defineProperty(Renamed, 'name', { value: secret })
        Renamed.prototype.check = z.string
        test('throws', () => {
          for (const value of [new Bound(), new computed(), new Renamed(), z.string().safeParse(1).error]) {
            expect(() => use(value)).toThrow()
          }
        })`,
    },
  })
  const { code, output } = await project.record(['--reporter=blob'])
  expect(code, output).toBe(0)
  const { throws, values } = project.target('use.test.js#use')
  expect(tally(throws, ({ type }) => type)).toEqual({ Bound: 1, Known: 1, RangeError: 1, ZodError: 1 })
  expect(values.variables[0].classes.map(({ name }) => name).sort()).toEqual([
    'Bound',
    'Known',
    'RangeError',
    'ZodError',
  ])
  const written = globSync(['cer-report/**', '.vitest*/**'], { cwd: project.root })
  expect(written.filter((file) => file.includes('blob'))).toHaveLength(1)
  for (const text of [output, ...written.map(project.read)]) expect(text).not.toContain('Zq7')
})
