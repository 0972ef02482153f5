import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { RerunCommands } from '../../reporter/analysis/rerun-command.ts'
import { userEnvironment } from '../support/install.ts'
import { createProject, NODE_24, onEachVitest } from '../support/project.ts'

const rerunCommand = (one) => new RerunCommands({ tests: [one] }).for(one)

const AWKWARD = 'it\'s "$HOME" `id` $(id) \\d+ [a] {1} a|b ^.*? !! %s ; & < > é 日本 🙂 ‘q’\n\t\u001b[31m  end '

test('a plain name gives a plain command', () => {
  expect(rerunCommand({ file: 'src/a.test.ts', titles: ['parse', 'reads 1.5'] })).toBe(
    String.raw`npx vitest run src/a.test.ts -t '^parse (> )?reads 1\.5$'`,
  )
})

test('the pattern is one printable line that fits the name alone, as either Vitest joins it', () => {
  const title = fc.string({
    unit: fc.oneof(fc.constantFrom(...Array.from(AWKWARD)), fc.string({ unit: 'binary', maxLength: 1 })),
  })
  fc.assert(
    fc.property(fc.array(title, { minLength: 1, maxLength: 3 }), (titles) => {
      const [, source] = /^npx vitest run a -t '([^'\p{C}]*)'$/u.exec(rerunCommand({ file: 'a', titles }))
      for (const name of [titles.join(' '), titles.join(' > ')]) {
        expect([name, `${name}x`, `x${name}`].map((each) => new RegExp(source).test(each))).toEqual([
          true,
          false,
          false,
        ])
      }
    }),
    { seed: 1 },
  )
})

const READS = { file: 'a.test.js', project: 'unit', titles: ['parse', 'reads'], position: '1.2' }

test.for<[string, object, boolean]>([
  ['another title', { titles: ['parse', 'writes'] }, true],
  ['another file', { file: 'b.test.js' }, true],
  ['another project', { project: 'browser' }, true],
  ['a hidden title that starts otherwise', { titles: ['print', '…'] }, true],
  ['the same titles', {}, false],
  ['the same words', { titles: ['parse reads'] }, false],
  ['a path that holds its own', { file: 'src/datA.test.js' }, false],
  ['a hidden title that may be the same', { titles: ['parse', '…'] }, false],
])('beside a test with %s', ([, difference, picksByName]) => {
  const tests = [READS, { ...READS, position: '3', ...difference }]
  expect(new RerunCommands({ tests, locations: { root: 'my app' } }).for(READS)).toBe(
    picksByName
      ? `npx vitest run 'my app/a.test.js' --root='my app' --project=unit -t '^parse (> )?reads$'`
      : `npx vitest-cer rerun 'my app/a.test.js' 1.2 --project=unit -- --root='my app'`,
  )
})

onEachVitest((vitest) => {
  test.skipIf(process.platform === 'win32')('pasted into a shell, it runs that test and no other', () => {
    const [file, project, titles] = ["-it's [a] $file.test.js", "!o'dd (one)", ['-suite > (1)', AWKWARD]]
    const tests = `
      import { appendFileSync } from 'node:fs'
      import { describe, test } from 'vitest'
      const [suite, title] = ${JSON.stringify(titles)}
      const note = ({ task }) => appendFileSync('ran', JSON.stringify([task.file.name, task.file.projectName, task.name]))
      describe(suite, () => [title, title + 'more', 'more' + title].forEach((name) => test(name, note)))
      test(title, note)`
    const projects = [project, 'other'].map((name) => ({ test: { name } }))
    const config = `export default ${JSON.stringify({ test: { projects } })}`
    const { root, read } = createProject({
      vitest,
      files: { 'vitest.config.mjs': config, [file]: tests, 'other.test.js': tests },
    })

    const env = userEnvironment(vitest >= 5 ? NODE_24 : undefined)
    execFileSync('sh', ['-c', rerunCommand({ file, project, titles })], { cwd: root, env })

    expect(read('ran')).toBe(JSON.stringify([file, project, AWKWARD]))
  })
})
