import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { RouteMap } from './route-map.ts'

const folder = mkdtempSync(join(tmpdir(), 'route-map-'))
const file = join(folder, 'roads.dot')
afterAll(() => rmSync(folder, { recursive: true }))

const county = new RouteMap()
  .addRoad('Ash', 'Birch', 7)
  .addRoad('Ash', 'Cedar', 9)
  .addRoad('Ash', 'Fir', 14)
  .addRoad('Birch', 'Cedar', 10)
  .addRoad('Birch', 'Dogwood', 15)
  .addRoad('Cedar', 'Dogwood', 11)
  .addRoad('Cedar', 'Fir', 2)
  .addRoad('Dogwood', 'Elm', 6)
  .addRoad('Fir', 'Elm', 9)

const markedRoads = () => readFileSync(file, 'utf8').match(/".*" -> ".*"(?=.*red)/g) ?? []

test('prefers three short roads to two long ones', () => {
  expect(county.shortestPath('Ash', 'Elm')).toEqual(['Ash', 'Cedar', 'Fir', 'Elm'])
})

test('marks the shortest way in the saved graph', () => {
  county.save(file, 'Ash', 'Dogwood')
  expect(markedRoads()).toEqual(['"Ash" -> "Cedar"', '"Cedar" -> "Dogwood"'])
})

test('marks no road against the one-way system', () => {
  county.save(file, 'Elm', 'Ash')
  expect(markedRoads()).toEqual([])
})
