import { obtain } from '../../common/maps.ts'
import type { FunctionInfo, Gap, Profile, Target, TestRun, TestShare } from '../profile/model.ts'
import { RerunCommands } from './rerun-command.ts'

/** A filter or a shard leaves tests out on purpose, and loses nothing of those that it keeps. */
export function isByChoice({ kind }: Gap): boolean {
  return kind === 'filtered' || kind === 'shard'
}

/** A profile's lists as maps. It is built once, so that a page costs the same however large the profile is. */
export class Lookup {
  readonly #functions: Map<string, FunctionInfo>
  readonly #targets: Map<string, Target>
  readonly #tests: Map<string, TestRun>
  readonly #calledBy = new Map<string | undefined, Map<string, number>>()
  readonly reruns: RerunCommands
  readonly #testFiles: Set<string | undefined>
  readonly testsThatRan: number
  readonly complete: boolean
  /** Whether the tests that were chosen to run are on record in full. */
  readonly exact: boolean

  constructor(profile: Profile) {
    this.#functions = new Map(profile.functions.map((info) => [info.id, info]))
    this.#targets = new Map(profile.targets.map((target) => [target.id, target]))
    this.#tests = new Map(profile.tests.map((test) => [testKey(test), test]))
    for (const { id, callers, recursion } of profile.targets) {
      for (const caller of [...callers, ...recursion.through]) {
        const called = obtain(this.#calledBy, caller.id, () => new Map())
        called.set(id, (called.get(id) ?? 0) + caller.calls)
      }
    }
    this.reruns = new RerunCommands(profile)
    this.#testFiles = new Set(
      [...profile.tests, ...profile.files.filter(({ role }) => role === 'test')].map(({ file }) => file),
    )
    this.testsThatRan = profile.tests.filter(({ state }) => state === 'passed' || state === 'failed').length
    this.complete = profile.gaps.length === 0
    this.exact = profile.gaps.every(isByChoice)
  }

  function(id: string | undefined): FunctionInfo | undefined {
    return id === undefined ? undefined : this.#functions.get(id)
  }

  /** Only targets have a page. */
  page(id: string | undefined): string | undefined {
    return this.target(id)?.report
  }

  target(id: string | undefined): Target | undefined {
    return id === undefined ? undefined : this.#targets.get(id)
  }

  /** The targets that name a function as their caller, and how often, by their ids. */
  calledBy(id: string): ReadonlyMap<string, number> {
    return this.#calledBy.get(id) ?? new Map()
  }

  isTestFile(file: string | undefined): boolean {
    return this.#testFiles.has(file)
  }

  test(share: TestShare): TestRun | undefined {
    return this.#tests.get(testKey(share))
  }
}

function testKey({ project = '', file, name }: TestRun | TestShare): string {
  return `${project}\0${file}\0${name}`
}
