// The examples, recorded and reported by the installed package.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { renderText } from '../../reporter/render.ts'
import { createProject } from '../support/project.ts'

let profile

beforeAll(async () => {
  const project = createProject({ from: join(import.meta.dirname, '../../examples'), packages: ['graphology'] })
  rmSync(project.path('lockfile'), { recursive: true })
  const { code, output } = await project.record(['--maxWorkers=1'])
  expect(code, output).toBe(0)
  profile = project.profile()
})

function reportOn(name) {
  const targets = profile.targets.filter(({ id }) => id.endsWith(`#${name}`))
  return renderText({ ...profile, targets }, { format: 'text' })
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/ \([█░]+ .*?%\)| [▁-█·]+(?=[.,])|`/g, '')
}

test.each([
  ['RouteMap.save', 'It did not recurse, and made 154 calls, most often to quote: 48 calls.'],
  ['RouteMap.save', 'Some code never ran. In 2 calls, it never reached line 34.'],
  ['RouteMap.shortestPath', 'The loop on line 17 was reached 3 times and made 12 trips in all, at most 6 at a time.'],
  ['binarySearch', 'It called itself 122 times directly. The other 36 calls all came from contains, on line 11'],
  ['binarySearch', 'the result was never more than high'],
  ['Treemap.draw', 'The recursion went 8 levels deep. Level 4 was reached most often: 70 times.'],
  ['Treemap.draw', 'It is public, but nothing outside its class called it.'],
  ['fibonacci', 'It called itself 13,573 times directly and 13,573 times indirectly, through secondLast.'],
  ['shippingCost', 'Every branch ran, but only 3 of its 8 possible paths did.'],
  ['shippingCost', 'express was always identical to abroad'],
  ['resolveSetting', 'MissingSetting once, thrown on line 6, ending 5 calls'],
  ['withRetries', 'ms waiting, added up over calls that may have overlapped.'],
])('%s: %s', (name, sentence) => {
  expect(reportOn(name)).toContain(sentence)
})
