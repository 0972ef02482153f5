import fs from 'node:fs'
import { expect, test } from 'vitest'
import { createProject, onEachVitest } from '../support/project.ts'

onEachVitest((vitest) => {
  test('a recursion that fits the stack still fits when it is recorded, and threads still start', async () => {
    const project = createProject({
      vitest,
      options: { targets: ['count'] },
      files: {
        'count.test.js': `import { Worker } from 'node:worker_threads'
          import { expect, test } from 'vitest'
          function count(left) { return left === 0 ? 0 : 1 + count(left - 1) }
          test('deep', () => expect(count(8000)).toBe(8000))
          test('thread', () => void new Worker('', { eval: true, execArgv: process.execArgv }))`,
      },
    })
    expect((await project.vitest()).code).toBe(0)
    const { code, output } = await project.record()
    expect(code, output).toBe(0)
    expect(project.target('count.test.js#count').calls).toBe(8001)
  })
})

test('a linked copy of the package does not record itself', async () => {
  const project = createProject({
    options: { targets: ['load.test.js#*'] },
    files: {
      'load.test.js': `import { test } from 'vitest'
        const names = { load() {}, obtain() {}, startFile() {}, reset() {} }
        test('load', () => names.load())`,
    },
  })
  fs.cpSync(project.path('../node_modules/vitest-cer'), project.path('linked'), { recursive: true })
  fs.mkdirSync(project.path('node_modules'))
  fs.symlinkSync(project.path('linked'), project.path('node_modules/vitest-cer'), 'junction')
  const { code, output } = await project.record()
  expect(code, output).toBe(0)
  expect(project.target('load.test.js#names.load').calls).toBe(1)
})
