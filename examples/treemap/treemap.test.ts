import { expect, test } from 'vitest'
import { type Entry, Treemap } from './treemap.ts'

const folder = (name: string, ...children: Entry[]) => ({ name, children })
const file = (name: string, bytes: number) => ({ name, bytes })
const widths = (svg: string) => Array.from(svg.matchAll(/ width="(.*?)"/g), (match) => Number(match[1]))

/** Each folder holds a file and as many folders as there are levels below it. */
function archive(levels: number): Entry {
  return folder(`level ${levels}`, file('notes', 100), ...Array.from({ length: levels }, (_, below) => archive(below)))
}

test('shares the width by size', () => {
  const svg = Treemap.toSvg(folder('src', file('big', 300), file('small', 100)), 800, 600)
  expect(widths(svg)).toEqual([800, 600, 200])
})

test('draws every folder and file of a deep archive', () => {
  expect(widths(Treemap.toSvg(archive(7), 1600, 1200))).toHaveLength(256)
})

test('leaves out a file that is too thin to see', () => {
  const svg = Treemap.toSvg(folder('media', file('film', 1_000_000), file('subtitle', 10)), 800, 600)
  expect(widths(svg)).toHaveLength(2)
})
