// The fixtures come from a run of the examples. Every later release must open them, so never write them anew.
import path from 'node:path'
import { expect, test } from 'vitest'
import { loadProfiles, renderPages } from '../../reporter/api.ts'

const open = (name: string) => loadProfiles([path.join(import.meta.dirname, 'fixtures/version-1', name)])

test.each(['profile.json', 'profile.xml', 'trace.xml'])('%s of version 1 opens and renders', (name) => {
  const profile = open(name)
  expect(profile.targets).toMatchObject([
    { id: 'retry/retry.ts#withRetries', calls: 13 },
    { id: 'settings/settings.ts#resolveSetting', calls: 14 },
  ])
  expect([...renderPages(profile)].map(([page]) => page)).toEqual([
    'retry-withRetries-28839baeec.html',
    'settings-resolveSetting-55b8b77eba.html',
    'index.html',
  ])
})

test('both formats hold the same', () => {
  expect(open('profile.xml')).toStrictEqual(open('profile.json'))
})
