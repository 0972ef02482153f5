import { types } from 'node:util'
import vm from 'node:vm'
import { expect, test } from 'vitest'
import { GETTER, ValueReader } from '../../plugin/runtime/executions/value-reader.ts'

const reader = new ValueReader(types, URL)

test.for([
  ['an array', [1, 2, 3], { kind: 'list', values: [1, 2], size: 3 }],
  ['a typed array', new Uint8Array(9), { kind: 'list', name: 'Uint8Array', values: [0, 0], size: 9 }],
  ['a map of another realm', vm.runInNewContext('new Map([[1, 2]])'), { kind: 'map', keys: [1], values: [2] }],
  ['a set', new Set('abc'), { kind: 'set', values: ['a', 'b'], size: 3 }],
  [
    'an instance',
    new (class Box {
      a = 1
    })(),
    { kind: 'record', name: 'Box', keys: ['a'], values: [1] },
  ],
  ['an error', Object.assign(new RangeError('far'), { code: 7 }), { kind: 'error', primitive: 'far', keys: ['code'] }],
  ['a date', new Date(5), { kind: 'atom', primitive: 5 }],
  ['a pattern', /a/gi, { kind: 'atom', primitive: '/a/gi' }],
  ['a boxed number', Object(0), { kind: 'atom', primitive: 0 }],
  ['a URL', new URL('file:///a'), { kind: 'atom', primitive: 'file:///a' }],
  ['a response', new Response('', { status: 404 }), { keys: ['status'], values: [404] }],
  ['a promise', Promise.resolve(), { kind: 'opaque', name: 'Promise' }],
])('reads %s', ([, value, contents]) => expect(reader.read(value, 2)).toMatchObject(contents))

test('runs no getter, trap or method', ({ onTestFinished }) => {
  let touched = 0
  const touch = () => (touched++, undefined)
  const trap = new Proxy({}, new Proxy({}, { get: touch }))
  const original = Reflect.get(Error, 'prepareStackTrace')
  onTestFinished(() => void (Error.prepareStackTrace = original))
  const captured = {}
  Error.captureStackTrace(captured)
  const values = [
    trap,
    Object.create(trap),
    Object.defineProperty([], 0, { get: touch }),
    Object.defineProperty(new Error(), 'message', { get: touch }),
    Object.defineProperty(() => {}, 'name', { get: touch }),
    Object.defineProperty(/a/, 'global', { get: touch }),
    Object.assign(new Map([[1, 2]]), { entries: touch, [Symbol.iterator]: touch }),
    new (class Response {
      get status() {
        return touch()
      }
    })(),
    new (class URL {
      get href() {
        return touch()
      }
    })(),
    captured,
  ]
  touched = 0
  Error.prepareStackTrace = touch
  for (const value of values) reader.read(value, 5)
  expect(
    reader.read(
      {
        get x() {
          return touch()
        },
      },
      5,
    ).values,
  ).toEqual([GETTER])
  expect(touched).toBe(0)
})
