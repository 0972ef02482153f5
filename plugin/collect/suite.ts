import type { TestModule, TestProject, TestRunEndReason, TestSpecification, Vitest } from 'vitest/node'
import { mergeProfiles } from '../../reporter/profile/merge.ts'
import type { Gap, Profile } from '../../reporter/profile/model.ts'
import type { Run } from '../run.ts'
import type { Recording } from '../runtime/recording.ts'
import { hash } from '../targets/hash.ts'
import { relativePath } from '../targets/source-file.ts'
import { META_KEY } from '../worker/settings.ts'
import { Collector } from './collector.ts'
import { withProvenance } from './provenance.ts'
import { keepOnly } from './trace-folder.ts'
import type { TracePart } from './trace-part.ts'

/** What a file's meta holds in a blob. One file carries the profile of its whole shard. */
interface Stored {
  stored: true
  profile?: Profile
}

type Meta = { [META_KEY]?: Recording | Stored }

interface Part {
  profile: Profile
  trace: TracePart | undefined
  /** A hash of each file that it speaks of, to tell when an edit has made it stale. */
  texts: Map<string, string | undefined>
}

/** The profile of the whole suite. In watch mode it keeps the parts of the files that did not run again. */
export class Suite {
  readonly #vitest: Vitest
  readonly #run: Run
  readonly #recordedProjects: Set<TestProject>
  readonly #parts = new Map<string, Part>()
  #allFiles: TestSpecification[] = []
  #requested = new Map<string, TestSpecification>()
  #runs = 0

  constructor(vitest: Vitest, run: Run, recordedProjects: Set<TestProject>) {
    this.#vitest = vitest
    this.#run = run
    this.#recordedProjects = recordedProjects
  }

  async start(specifications: readonly TestSpecification[]): Promise<void> {
    if (this.#runs++ > 0) this.#run.findTargets()
    const runsCode = ({ pool }: TestSpecification): boolean => pool !== 'typescript'
    this.#requested = new Map(specifications.filter(runsCode).map((spec) => [keyOf(spec), spec]))
    if (this.#run.trace)
      keepOnly(
        this.#run.trace,
        this.traces((key) => !this.#requested.has(key)).map(({ file }) => file),
      )
    if (!this.#vitest.config.mergeReports)
      this.#allFiles = (await this.#vitest.globTestSpecifications()).filter(runsCode)
  }

  /** Synchronous, so that it is done before the blob reporter reads the files' meta. */
  finish(modules: readonly TestModule[], reason: TestRunEndReason): Profile {
    const ran = modules.filter((module) => this.#requested.get(keyOf(module))?.testModule === module)
    return this.#vitest.config.mergeReports ? this.#mergeShards(ran) : this.#collect(ran, reason)
  }

  /** In the order of the test files' names. */
  traces(isWanted: (key: string) => boolean = () => true): TracePart[] {
    return [...this.#parts.keys()]
      .filter(isWanted)
      .sort()
      .flatMap((key) => this.#parts.get(key)!.trace ?? [])
  }

  #collect(modules: TestModule[], reason: TestRunEndReason): Profile {
    const collector = new Collector(this.#run)
    this.#forgetStaleParts()
    for (const module of modules) {
      const meta = module.meta() as Meta
      const recording = meta[META_KEY] as Recording | undefined
      meta[META_KEY] = { stored: true }
      const profile = collector.part(module, recording, this.#gapsOfFile(module, recording, reason))
      this.#parts.set(keyOf(module), {
        profile,
        trace: collector.traces.get(module),
        texts: this.#vitest.config.watch ? this.#textsOf(profile) : new Map(),
      })
    }
    const parts = [...this.#parts.values()].map(({ profile }) => profile)
    const profile = withProvenance(mergeProfiles([collector.base(this.#gapsOfRun(reason)), ...parts]), this.#vitest)
    const writesBlob = this.#vitest.config.reporters.some((entry) => Array.isArray(entry) && entry[0] === 'blob')
    if (writesBlob && modules.length > 0) (modules[0].meta() as Meta)[META_KEY] = { stored: true, profile }
    return profile
  }

  #mergeShards(modules: TestModule[]): Profile {
    const storedIn = (module: TestModule): Stored | undefined => (module.meta() as Meta)[META_KEY] as Stored | undefined
    const shards = modules.flatMap((module) => storedIn(module)?.profile ?? [])
    const collector = new Collector(this.#run)
    const unrecorded = modules
      .filter((module) => !storedIn(module)?.stored)
      .map((module) => collector.part(module, undefined, [{ kind: 'no-data', subject: this.#fileOf(module) }]))
    return mergeProfiles([...(shards.length > 0 ? shards : [collector.base([])]), ...unrecorded])
  }

  #gapsOfFile(module: TestModule, recording: Recording | undefined, reason: TestRunEndReason): Gap[] {
    if (!this.#recordedProjects.has(module.project)) return [{ kind: 'no-plugin', subject: module.project.name }]
    const gaps: Gap[] = []
    const subject = this.#fileOf(module)
    if (!recording?.finished) {
      const hasEnded = !['pending', 'queued'].includes(module.state())
      gaps.push({
        kind: reason === 'interrupted' ? 'not-run' : hasEnded && !recording ? 'no-data' : 'worker-died',
        subject,
      })
    }
    const spec = this.#requested.get(keyOf(module))!
    const pattern =
      spec.testNamePattern ?? this.#vitest.getGlobalTestNamePattern() ?? module.project.config.testNamePattern
    if (pattern) gaps.push({ kind: 'filtered', subject: 'test name' })
    if (spec.testLines?.length || spec.testIds?.length) gaps.push({ kind: 'filtered', subject: 'test position' })
    if (spec.testTagsFilter?.length || this.#vitest.config.tagsFilter?.length)
      gaps.push({ kind: 'filtered', subject: 'tag' })
    return gaps
  }

  #gapsOfRun(reason: TestRunEndReason): Gap[] {
    const { shard, project } = this.#vitest.config
    const gaps: Gap[] = []
    if (reason === 'interrupted') gaps.push({ kind: 'cut-short', subject: '' })
    if (project.length > 0) gaps.push({ kind: 'filtered', subject: 'project' })
    if (shard) gaps.push({ kind: 'shard', subject: `${shard.index}/${shard.count}` })
    for (const spec of this.#allFiles.filter((file) => !this.#parts.has(keyOf(file)))) {
      if (!this.#requested.has(keyOf(spec))) gaps.push({ kind: 'filtered', subject: 'file' })
      else if (!shard) gaps.push({ kind: 'not-run', subject: this.#fileOf(spec) })
    }
    return gaps
  }

  #forgetStaleParts(): void {
    const existing = new Set(this.#allFiles.map(keyOf))
    const current = new Map<string, string | undefined>()
    for (const [key, { texts }] of this.#parts) {
      const isStale = [...texts].some(([file, text]) => {
        if (!current.has(file)) current.set(file, this.#textOf(file))
        return current.get(file) !== text
      })
      if (isStale || !existing.has(key) || this.#requested.has(key)) this.#parts.delete(key)
    }
  }

  #textsOf({ functions, tests }: Profile): Part['texts'] {
    const files = new Set([...functions, ...tests].map(({ file }) => file))
    return new Map([...files].map((file) => [file, this.#textOf(file)]))
  }

  #textOf(file: string): string | undefined {
    const { sources } = this.#run
    return sources.exists(file) ? hash(sources.text(file)) : undefined
  }

  #fileOf({ moduleId }: { moduleId: string }): string {
    return relativePath(this.#run.sources.root, moduleId)
  }
}

function keyOf({ project, moduleId }: TestModule | TestSpecification): string {
  return `${project.name}\0${moduleId}`
}
