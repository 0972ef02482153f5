import { expect, test } from 'vitest'
import { downloadAll } from './retry.ts'

class Busy extends Error {}

/** A mirror that turns away so many requests for each file before it answers. */
function mirror(refusals: Record<string, number>) {
  return async function download(file: string) {
    if (refusals[file]-- > 0) throw new Busy()
    return `contents of ${file}`
  }
}

test('gets every file from a busy mirror', async () => {
  const refusals = { a: 0, b: 0, c: 1, d: 0, e: 2, f: 1, g: 0, h: 4, i: 1, j: 0, k: 3, l: 0 }
  const files = Object.keys(refusals)
  expect(await downloadAll(files, mirror(refusals))).toEqual(files.map((file) => `contents of ${file}`))
})

test('gives up on a mirror that is down', async () => {
  await expect(downloadAll(['a'], mirror({ a: Infinity }))).rejects.toThrow(Busy)
})
