import { expect, test } from 'vitest'
import { inProcess } from '../oracle/in-process.ts'

test('a callback from an earlier test file is the caller of what it calls', async () => {
  const { record } = await inProcess({ 'a.js': 'export function leaf() {}\nexport const make = () => [() => leaf()]' })
  const { result: callback } = await record('a.js', ({ make }) => make()[0])
  const { target } = await record('a.js', () => [callback(), callback()])
  expect(target('leaf')).toMatchObject({ calls: 2, callers: [{ name: 'make.anonymous', calls: 2 }] })
})
