import { expect, test } from 'vitest'
import { config, createProject } from '../support/project.ts'
import { callsById, MATH, testFile } from './program.ts'

test('a package.json that is not JSON costs only the name of the package', async () => {
  const project = createProject({
    options: { targets: ['double'] },
    files: {
      'math.js': MATH,
      'template/package.json': '{ "name": <%= name %> }',
      'template/math.mjs': MATH,
      'a.test.js': testFile({ one: 'double(1)' }),
    },
  })
  const { code, stderr } = await project.record()
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(callsById(project.profile())).toEqual({ 'math.js#double': 1, 'template/math.mjs#double': 0 })
})

test.for([
  ['is too long for a file', `/${'x'.repeat(300)}.js`],
  ['leads through a file', '/math.js/part.js'],
])('a virtual module whose id %s does not cost the report', async ([, id]) => {
  const plugin = `{ name: 'virtual', enforce: 'pre',
    resolveId: (id) => id === 'virtual' ? process.cwd() + '${id}' : undefined,
    load: (id) => id.endsWith('${id}') ? 'export default 1' : undefined }`
  const project = createProject({
    files: {
      'vitest.config.mjs': config({ targets: ['double'] }).replace('plugins: [', `plugins: [${plugin}, `),
      'math.js': MATH,
      'a.test.js': testFile({ one: 'double(one)' }, "import { double } from './math.js'\nimport one from 'virtual'"),
    },
  })
  const { code, stderr } = await project.record()
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(project.target('math.js#double').calls).toBe(1)
})
