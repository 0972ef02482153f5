import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { createProject, onEachVitest, tally } from '../support/project.ts'

const files = {
  'node_modules/toolbox/package.json': '{ "name": "toolbox", "type": "module", "main": "index.js" }',
  'node_modules/toolbox/index.js': "export * from './parts.js'",
  'node_modules/toolbox/parts.js': `export function twice(fn) { fn(); fn() }
export class Stack { push(item) { return item } }
for (const name of ['peek']) Stack.prototype[name] = function () { return this.top }
export const makeStack = () => new Stack()`,
  'node_modules/@old/tools/package.json': '{ "name": "@old/tools" }',
  'node_modules/@old/tools/index.js': `function wrap() {}
wrap.pad = function (text) { return text + ' ' }
module.exports = wrap`,
  'helper.js':
    "import { Stack } from 'toolbox'\nexport const shared = new Stack()\nexport const store = { save() {} }\nexport function plain() {}",
  'work.js': `import { EventEmitter } from 'node:events'
import path from 'path'
import tools from '@old/tools'
import { makeStack, Stack, twice } from 'toolbox'
import { shared, store } from './helper.js'
export function leaf() {}
export function libraries() {
  twice(leaf)
  new Stack().push(1)
  const stack = makeStack()
  stack.push(2)
  stack.peek()
  shared.push(3)
  tools.pad('a')
  path.join('a')
  new EventEmitter().emit('a')
  setTimeout(leaf)
}
export function mocked(notify) { notify(); store.save(); Math.random() }
export function dynamic(handlers, key, fetch, made) { handlers[key](); fetch(); made.run() }
export function chained(settings, curried) { settings.forTheWholeProgram.andEveryFile.inIt.check(); curried('a long argument')() }
export function visit(next) { relay(next) }
function relay(next) { next?.() }
export class Walker {
  constructor() { this.walk = this.walk.bind(this) }
  walk(depth) { if (depth > 0) this.walk(depth - 1) }
}`,
  'work.test.js': `import { test, vi } from 'vitest'
import { plain, store } from './helper.js'
import * as work from './work.js'
const secret = ['hunter', 2].join('')
test('all', async () => {
  work.libraries()
  await new Promise((resolve) => setTimeout(resolve, 5))
  vi.spyOn(store, 'save')
  vi.spyOn(Math, 'random')
  work.mocked(vi.fn(work.leaf).mockName(secret))
  const generated = new Function('leaf', 'return function ' + secret + '() { leaf() }')(work.leaf)
  const holder = Object.assign(new Function('return function ' + secret + '() {}')(), { run: eval('(function run() { 1 })') })
  work.dynamic({ [secret]: generated }, secret, plain.bind(null), holder)
  work.leaf.bind(null)()
  work.chained({ forTheWholeProgram: { andEveryFile: { inIt: { check: plain.bind(null) } } } }, (() => plain.bind(null)).bind(null))
  work.visit(() => work.visit())
  new work.Walker().walk(2)
})`,
}

const describeRow = ({ kind, name, package: library }) => `${name} (${library ?? kind})`

onEachVitest((vitest) => {
  test('libraries, mocks, bound functions and generated code get true names, and none from data', async () => {
    const project = createProject({ vitest, files, options: { targets: ['work.js#*'] } })
    const { code, output } = await project.record(['--reporter=blob'])
    expect(code, output).toBe(0)
    const calleesOf = (name) => tally(project.target(`work.js#${name}`).callees, describeRow)

    expect.soft(calleesOf('libraries')).toEqual({
      'twice (toolbox)': 1,
      'Stack.constructor (toolbox)': 1,
      'Stack.push (toolbox)': 3,
      'Stack.peek (toolbox)': 1,
      'makeStack (toolbox)': 1,
      'tools.pad (@old/tools)': 1,
      'path.join (builtin)': 1,
      'EventEmitter.constructor (builtin)': 1,
      'EventEmitter.emit (builtin)': 1,
      'setTimeout (builtin)': 1,
    })
    expect.soft(calleesOf('mocked')).toEqual({
      'mock of notify (vitest)': 1,
      'mock of store.save (vitest)': 1,
      'mock of Math.random (vitest)': 1,
    })
    expect.soft(calleesOf('dynamic')).toEqual({
      'handlers[key] (unknown)': 1,
      'fetch (unknown)': 1,
      'made.run (unknown)': 1,
    })
    expect.soft(tally(project.target('work.js#leaf').callers, describeRow)).toEqual({
      'toolbox (library)': 2,
      'runtime (runtime)': 1,
      'vitest (library)': 1,
      'generated code (unknown)': 1,
      'test (test)': 1,
    })
    expect
      .soft(calleesOf('chained'))
      .toEqual({ 'check (unknown)': 1, 'curried (unknown)': 1, 'curried(…) (unknown)': 1 })
    expect
      .soft(project.target('work.js#visit').recursion.routes)
      .toEqual([{ names: ['relay', 'callback in work.test.js'] }])
    expect.soft(project.target('work.js#Walker.walk')).toMatchObject({ callees: [], recursion: { direct: 2 } })

    const written = globSync(['cer-report/**', '.vitest*/**'], { cwd: project.root, dot: true })
    expect(written.filter((file) => project.read(file).includes('hunter2'))).toEqual([])
  })
})

test('an arrow that returns a literal is found in compiled code, and not in a library with the same text', async () => {
  const project = createProject({
    options: { targets: ['ask'] },
    files: {
      'node_modules/stubs/package.json': '{ "name": "stubs", "type": "module", "main": "index.js" }',
      'node_modules/stubs/index.js': 'export const yes = () => true',
      'ask.ts': "import 'stubs'\nexport function ask(options: any) { return options.allow() }",
      'ask.test.ts': `import { test } from 'vitest'
import { ask } from './ask.ts'
test('asks', () => { ask({
  allow: () => true
}) })`,
    },
  })
  await project.record()
  expect(tally(project.target('ask.ts#ask').callees, describeRow)).toEqual({ 'allow (function)': 1 })
})
