import type { TestModule, TestProject, TestRunEndReason, TestSpecification, Vitest } from 'vitest/node'
import { obtain } from '../../../common/maps.ts'
import { mergeProfiles } from '../../../reporter/profile/merge.ts'
import type { Gap, Profile, TestRun } from '../../../reporter/profile/model.ts'
import { hash } from '../../targets/hash.ts'
import { mergeShards, storeProfile, takeRecording } from './blobs.ts'
import { Collector } from '../collector.ts'
import { filteredBy, filtersOn, gapsOfFile, gapsOfRun } from './gaps.ts'
import { importGraph, reachedFrom } from './import-graph.ts'
import { locationsOf } from './locations.ts'
import { withProvenance } from '../provenance/provenance.ts'
import type { RecordedRun } from '../recorded-run.ts'
import { fromRoot } from './root.ts'
import { describeTests } from './tests.ts'
import { keepOnly } from './trace-folder.ts'
import type { TracePart } from '../targets/trace-part.ts'
import { LoadedFiles } from './unrecorded.ts'

interface Part {
  profile: Profile
  trace: TracePart | undefined
  required: string[]
  /** In watch mode, a hash of each file that it loaded or speaks of, to tell when an edit has made it stale. */
  texts?: Map<string, string | undefined>
}

/** The profile of the whole suite. In watch mode it keeps the parts of the files that did not run again. */
export class Suite {
  readonly #vitest: Vitest
  readonly #run: RecordedRun
  readonly #recordedProjects: Set<TestProject>
  readonly #parts = new Map<string, Part>()
  #allFiles: TestSpecification[] = []
  #requested = new Map<string, TestSpecification>()
  #runs = 0

  constructor(vitest: Vitest, run: RecordedRun, recordedProjects: Set<TestProject>) {
    this.#vitest = vitest
    this.#run = run
    this.#recordedProjects = recordedProjects
  }

  async start(specifications: readonly TestSpecification[]): Promise<void> {
    if (this.#runs++ > 0) this.#run.findTargets()
    const vitest = this.#vitest
    this.#requested = new Map(specifications.filter(runsCode).map((spec) => [keyOf(spec), spec]))
    for (const [key, spec] of this.#requested) {
      // Some of a file's tests never take the place of all of them, as long as that recording is still true.
      if (filtersOn(spec).length === 0 || !this.#parts.get(key)?.profile.complete) this.#parts.delete(key)
    }
    if (this.#run.trace)
      keepOnly(
        this.#run.trace,
        this.traces().map(({ file }) => file),
      )
    if (vitest.config.mergeReports) return
    const all = await vitest.globTestSpecifications()
    const Sequencer = vitest.config.sequence.sequencer
    this.#allFiles = (vitest.config.shard ? await new Sequencer(vitest).shard(all) : all).filter(runsCode)
  }

  /** Synchronous, so that it is done before the blob reporter reads the files' meta. */
  finish(modules: readonly TestModule[], reason: TestRunEndReason): Profile {
    if (this.#vitest.config.mergeReports)
      return mergeShards(
        this.#run,
        modules.filter((module) => this.#requested.has(keyOf(module))),
      )
    return this.#collect(
      modules.filter((module) => this.#requested.get(keyOf(module))?.testModule === module),
      reason,
    )
  }

  /** The profile after an edit that reran no test. */
  refresh(): Profile {
    this.#run.findTargets()
    this.#requested.clear()
    this.#allFiles = this.#allFiles.filter((spec) => this.#run.sources.exists(spec.moduleId))
    return this.#collect([], 'passed')
  }

  /** What a comparison needs besides the profile. */
  details(): { parts: { module: TestModule; profile: Profile; tests: Map<string, TestRun> }[]; nativeFiles: string[] } {
    const parts = [...this.#requested].flatMap(([key, { testModule: module }]) => {
      const profile = this.#parts.get(key)?.profile
      return module && profile ? { module, profile, tests: describeTests(this.#run.sources, module) } : []
    })
    const required = [...this.#parts.values()].flatMap((part) => part.required)
    return { parts, nativeFiles: new LoadedFiles(this.#run.sources, this.#recordedProjects, required).nativeFiles() }
  }

  /** In the order of the test files' names. */
  traces(): TracePart[] {
    return [...this.#parts.keys()].sort().flatMap((key) => this.#parts.get(key)!.trace ?? [])
  }

  /** Whether an edit to a file can change the profile, even if no test runs again. */
  dependsOn(absolute: string): boolean {
    const file = this.#fileOf(absolute)
    return this.#run.catalog.files.has(file) || [...this.#parts.values()].some(({ texts }) => texts?.has(file))
  }

  #collect(modules: TestModule[], reason: TestRunEndReason): Profile {
    const vitest = this.#vitest
    // First of all, so that no fault below can leave a raw recording in a blob.
    const recordings = modules.map(takeRecording)
    const collector = new Collector(this.#run)
    const textOf = this.#textReader()
    this.#forgetStaleParts(textOf)
    const imports = vitest.config.watch ? importGraph(vitest) : undefined
    for (const [index, module] of modules.entries()) {
      const key = keyOf(module)
      if (this.#parts.has(key)) continue
      const recording = recordings[index]
      const gaps: Gap[] = this.#recordedProjects.has(module.project)
        ? [...filtersOn(this.#requested.get(key)!), ...gapsOfFile(this.#run.sources, module, recording, reason)]
        : [{ kind: 'no-plugin', subject: module.project.name }]
      const profile = collector.part(module, recording, gaps)
      const part: Part = { profile, trace: collector.traces.get(module), required: recording?.required ?? [] }
      this.#parts.set(key, part)
      if (!imports) continue
      const entries = [module.moduleId, ...module.project.config.setupFiles].map((file) => this.#fileOf(file))
      const files = [...reachedFrom(entries, (file) => imports.get(file)), ...profile.functions.map(({ file }) => file)]
      part.texts = new Map(files.map((file) => [file, textOf(file)]))
    }

    const parts = [...this.#parts.values()]
    const required = new Set(parts.flatMap((part) => part.required))
    const base = collector.base(
      [...gapsOfRun(vitest, reason), ...this.#missingFiles()],
      new LoadedFiles(this.#run.sources, this.#recordedProjects, [...required]),
    )
    const profile = withProvenance(
      mergeProfiles([{ ...base, locations: locationsOf(vitest) }, ...parts.map((part) => part.profile)]),
      vitest,
      this.#run.sources,
    )
    const writesBlob = vitest.config.reporters.some((entry) => Array.isArray(entry) && entry[0] === 'blob')
    if (writesBlob && modules.length > 0) storeProfile(modules[0], profile)
    return profile
  }

  #missingFiles(): Gap[] {
    return this.#allFiles
      .filter((spec) => !this.#parts.has(keyOf(spec)))
      .map((spec) => {
        // Under a filter, Vitest may have given the file to another shard.
        const wasDue = this.#requested.has(keyOf(spec)) && !this.#vitest.config.shard
        return wasDue ? { kind: 'not-run', subject: this.#fileOf(spec.moduleId) } : filteredBy('file')
      })
  }

  #forgetStaleParts(textOf: (file: string) => string | undefined): void {
    const existing = new Set(this.#allFiles.map(keyOf))
    for (const [key, { texts }] of this.#parts) {
      const isFresh = texts && existing.has(key) && [...texts].every(([file, text]) => textOf(file) === text)
      if (!isFresh) this.#parts.delete(key)
    }
  }

  /** Hashes each file once. */
  #textReader(): (file: string) => string | undefined {
    const { sources } = this.#run
    const hashes = new Map<string, string | undefined>()
    return (file) => obtain(hashes, file, () => (sources.exists(file) ? hash(sources.text(file)) : undefined))
  }

  #fileOf(absolute: string): string {
    return fromRoot(this.#vitest, absolute)
  }
}

function runsCode({ pool }: TestSpecification): boolean {
  return pool !== 'typescript'
}

function keyOf({ project, moduleId }: TestModule | TestSpecification): string {
  return `${project.name}\0${moduleId}`
}
