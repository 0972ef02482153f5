import type { Profile, TestRun } from '../../profile/model.ts'
import { onBothSides, pairBy, type Sides } from '../../profile/pairing.ts'
import { testKey } from '../../profile/rows.ts'

/**
 * `same` tests are the ones that the code is judged on. A `changed` one was added, removed or edited. An `unusable`
 * one was neither, as far as we know, but has random input, was retried, or did not run in full on both sides.
 */
export type Standing = 'same' | 'changed' | 'unusable'

export interface TestChanges {
  same: number
  added: number
  removed: number
  edited: number
  unusable: number
  /** Of the unusable tests. */
  random: number
  /** Of the same tests. */
  newlyFailing: number
  newlyPassing: number
}

export interface Suites {
  changes: TestChanges
  /** By `testKey`. */
  standings: Sides<Map<string, Standing>>
  /** For each of the same tests, its key on the other side. */
  partners: Sides<Map<string, string>>
  /** The standing of what runs outside any test: top-level code and `beforeAll` hooks. */
  outsideTests: Standing
}

export type Fingerprints = Sides<Map<string, string>>

export function compareSuites(profiles: Sides<Profile>, files: Fingerprints): Suites {
  const ran = onBothSides(profiles, testsThatRan)
  const { pairs, only } = pairBy(ran, [testKey, ({ name, fingerprint }) => fingerprint && `${name}\0${fingerprint}`])
  const standings = onBothSides(ran, () => new Map<string, Standing>())
  const partners = onBothSides(ran, () => new Map<string, string>())
  const changes = { same: 0, added: 0, removed: 0, edited: 0, unusable: 0, random: 0, newlyFailing: 0, newlyPassing: 0 }

  // The tests of one file share state, so none of them can be trusted where a run left some out.
  const partlyRun = new Set<string>()
  for (const [side, other, change] of [
    ['base', 'head', 'removed'],
    ['head', 'base', 'added'],
  ] as const) {
    for (const test of only[side]) {
      const known = profiles[other].complete
      standings[side].set(testKey(test), known ? 'changed' : 'unusable')
      changes[known ? change : 'unusable']++
      if (!known) partlyRun.add(test.file)
    }
  }

  for (const { base, head } of pairs) {
    const edited = wasEdited({ base, head }, files)
    const random = edited === false && head.random === true
    const usable = edited === false && !random && base.attempts === head.attempts && !partlyRun.has(head.file)
    const standing = edited ? 'changed' : usable ? 'same' : 'unusable'
    standings.base.set(testKey(base), standing)
    standings.head.set(testKey(head), standing)
    changes[standing === 'changed' ? 'edited' : standing]++
    if (random) changes.random++
    if (!usable) continue
    partners.base.set(testKey(base), testKey(head))
    partners.head.set(testKey(head), testKey(base))
    if (base.state !== head.state) changes[head.state === 'failed' ? 'newlyFailing' : 'newlyPassing']++
  }
  return { changes, standings, partners, outsideTests: standingOutsideTests(profiles) }
}

function testsThatRan({ tests, gaps }: Profile): TestRun[] {
  const subjects = (...kinds: string[]): Set<string> =>
    new Set(gaps.filter(({ kind }) => kinds.includes(kind)).map(({ subject }) => subject))
  const lostFiles = subjects('worker-died', 'not-run', 'no-data')
  const lostProjects = subjects('no-plugin')
  return tests.filter(
    ({ state, file, project = '' }) =>
      (state === 'passed' || state === 'failed') && !lostFiles.has(file) && !lostProjects.has(project),
  )
}

/** Undefined where the profiles cannot tell. */
function wasEdited(tests: Sides<TestRun>, files: Fingerprints): boolean | undefined {
  const own = onBothSides(tests, (test) => test.fingerprint)
  const { base, head } = own.base && own.head ? own : onBothSides(tests, (test, side) => files[side].get(test.file))
  return base && head ? base !== head : undefined
}

function standingOutsideTests(profiles: Sides<Profile>): Standing {
  if (!profiles.base.complete || !profiles.head.complete) return 'unusable'
  const { base, head } = onBothSides(profiles, ({ files }) =>
    files.flatMap(({ role, fingerprint }) => (role === 'test' ? fingerprint : [])).sort(),
  )
  return base.join() === head.join() ? 'same' : 'changed'
}
