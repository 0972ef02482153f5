import type { TestModule } from 'vitest/node'
import { addTo, obtain } from '../../common/maps.ts'
import type { Gap, Profile, Target } from '../../reporter/profile/model.ts'
import type { TargetOutline } from '../instrument/analyse/outline.ts'
import type { ModulePlan } from '../instrument/index.ts'
import type { Recording } from '../protocol/recording.ts'
import { Context } from './names/context.ts'
import { ExecutedCode, graphOf } from './names/executed-code.ts'
import { FunctionTable } from './names/function-table.ts'
import type { RecordedRun } from './recorded-run.ts'
import { testFileOf } from './suite/root.ts'
import { describeTests } from './suite/tests.ts'
import type { LoadedFiles } from './suite/unrecorded.ts'
import { Connections } from './targets/connections.ts'
import { readCounts } from './targets/counts.ts'
import { TargetReader } from './targets/target-reader.ts'
import type { TestIdentity } from './targets/target-reader.ts'
import { TracePart } from './targets/trace-part.ts'

/** Makes partial profiles from the workers' recordings, for the source as it is at the end of one run. */
export class Collector {
  /** Of the test files that were traced to their end. */
  readonly traces = new Map<TestModule, TracePart>()
  readonly #run: RecordedRun
  readonly #functions: FunctionTable
  readonly #plans = new Map<string, ModulePlan>()
  readonly #readers = new Map<TargetOutline, TargetReader>()
  /** Why a target is not recorded in one of the environments that loaded its file. */
  readonly #refusals = new Map<TargetOutline, string | undefined>()
  readonly #code = new Map<unknown, ExecutedCode>()

  constructor(run: RecordedRun) {
    this.#run = run
    this.#functions = new FunctionTable(run.sources.root)
    for (const { source } of run.catalog.files.values()) {
      for (const target of run.outlineOf(source).targets.values())
        this.#readers.set(target, new TargetReader(source, target))
    }
    for (const plans of run.plans.values()) {
      // A compiler may split a file into several modules, of which only one holds a target.
      const reasons = new Map<TargetOutline, (string | undefined)[]>()
      for (const plan of plans.values()) {
        this.#plans.set(plan.key, plan)
        for (const target of plan.outline.targets.values()) addTo(reasons, target, plan.refusals.get(target))
      }
      for (const [target, all] of reasons) if (all.every(Boolean)) this.#refusals.set(target, all[0])
    }
  }

  /** Every target at no calls, and what the run as a whole lacks. */
  base(gaps: Gap[], loaded: LoadedFiles): Profile {
    const readers = [...this.#readers.values()]
    const targets = readers.map(({ source, outline, uncalled }) => ({
      ...uncalled,
      notRecorded: outline.refusal ?? this.#refusals.get(outline) ?? loaded.whyUnrecorded(source.file, outline.entry),
      budget: this.#run.budgets.get(uncalled.id),
    }))
    const functions = readers.map(({ source, outline }) => this.#functions.describe(source, outline.entry))
    return { ...this.#emptyProfile(gaps), targets, functions }
  }

  /** One test file's tests, and the targets that it called. */
  part(testModule: TestModule, recording: Recording | undefined, gaps: Gap[]): Profile {
    const file = testFileOf(testModule)
    const tests = describeTests(this.#run.sources, testModule)
    const testOf = (id: string): TestIdentity | undefined => {
      const test = tests.get(id)
      return test && { name: test.name, file, project: test.project }
    }
    const context = new Context(file, this.#codeOf(testModule), this.#functions, (key) => this.#plans.get(key))
    if (recording?.finished && recording.traceFile) {
      const project = testModule.project.name || undefined
      this.traces.set(testModule, new TracePart(recording.traceFile, { file, project }, testOf))
    }
    const modules = recording?.modules ?? []
    const connections = new Connections(context, modules)
    const trace = this.traces.get(testModule)
    const targets: Target[] = []
    // In watch mode a file can be saved while the tests that loaded it still run.
    let isStale = false
    for (const module of modules) {
      const plan = this.#plans.get(module.key)
      const { read: counts, reached } = plan ? readCounts(plan, module) : {}
      const recordings = new Map(module.targets.map((each) => [each.index, each]))
      isStale ||= !plan && recordings.size > 0
      for (const target of reached ?? []) {
        const reader = this.#readers.get(target)
        isStale ||= !reader
        if (!reader) continue
        context.mention(reader.source, target.entry)
        const observed = { plan: plan!, counts: counts!, recording: recordings.get(target.index), testOf, trace }
        targets.push(reader.read(context, { ...observed, ...connections.of(plan!, target) }))
      }
    }
    const allGaps: Gap[] = isStale ? [...gaps, { kind: 'no-data', subject: file }] : gaps
    return { ...this.#emptyProfile(allGaps), targets, functions: [...context.mentioned], tests: [...tests.values()] }
  }

  #codeOf(testModule: TestModule): ExecutedCode {
    const graph = graphOf(testModule)
    return obtain(this.#code, graph, () => new ExecutedCode(graph, this.#run.sources))
  }

  #emptyProfile(gaps: Gap[]): Profile {
    const { values } = this.#run.options
    return { version: 1, complete: gaps.length === 0, gaps, values, targets: [], functions: [], tests: [], files: [] }
  }
}
