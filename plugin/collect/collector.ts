import type { TestModule } from 'vitest/node'
import { addTo, obtain } from '../../common/maps.ts'
import type { Gap, Profile } from '../../reporter/profile/model.ts'
import type { EdgeRecording, Recording } from '../protocol/recording.ts'
import { callerAt } from './names/callers.ts'
import type { CallerArrivals } from './names/callers.ts'
import { Context } from './names/context.ts'
import { ExecutedCode, graphOf } from './names/executed-code.ts'
import { FunctionTable } from './names/function-table.ts'
import type { RecordedRun } from './recorded-run.ts'
import { TargetReader } from './targets/target-reader.ts'
import type { TestIdentity } from './targets/target-reader.ts'
import { TracePart } from './targets/trace-part.ts'
import { testFileOf } from './suite/root.ts'
import { describeTests } from './suite/tests.ts'
import type { LoadedFiles } from './suite/unrecorded.ts'

interface EditedModule {
  /** In the order of the runtime's indexes. */
  readers: TargetReader[]
  ownerOf: (site: number) => TargetReader | undefined
}

/** Makes partial profiles from the workers' recordings, for the source as it is at the end of one run. */
export class Collector {
  /** Of the test files that were traced to their end. */
  readonly traces = new Map<TestModule, TracePart>()
  readonly #run: RecordedRun
  readonly #functions: FunctionTable
  readonly #modules = new Map<string, EditedModule>()
  readonly #targets: { reader: TargetReader; key: string; refusal: string | undefined }[] = []
  readonly #code = new Map<unknown, ExecutedCode>()

  constructor(run: RecordedRun) {
    this.#run = run
    this.#functions = new FunctionTable(run.sources.root)
    for (const targetFile of run.catalog.files.values()) {
      const { source } = targetFile
      const { key, targets, sites, refusals } = run.instrumented(targetFile)
      const readers = targets.map((plan) => new TargetReader(source, plan.function, plan, sites))
      this.#modules.set(key, { readers, ownerOf: (site) => readers[sites[site]?.owner ?? -1] })
      for (const reader of readers) this.#targets.push({ reader, key, refusal: undefined })
      for (const [entry, refusal] of refusals) {
        this.#targets.push({ reader: new TargetReader(source, entry, undefined, []), key, refusal })
      }
    }
  }

  /** Every target at no calls, and what the run as a whole lacks. */
  base(gaps: Gap[], loaded: LoadedFiles): Profile {
    const targets = this.#targets.map(({ reader, key, refusal }) => {
      const notRecorded = refusal ?? loaded.whyUnrecorded(reader.source.file, key, reader.function)
      return { ...reader.uncalled, notRecorded, budget: this.#run.budgets.get(reader.function.id) }
    })
    const functions = this.#targets.map(({ reader }) => this.#functions.describe(reader.source, reader.function))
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
    const context = new Context(
      file,
      this.#codeOf(testModule),
      this.#functions,
      (key, index) => this.#readerOf(key, index)?.function,
    )
    if (recording?.finished && recording.traceFile) {
      const project = testModule.project.name || undefined
      this.traces.set(testModule, new TracePart(recording.traceFile, { file, project }, testOf))
    }
    const modules = recording?.modules ?? []
    const { marked, outgoing } = this.#sortEdges(context, modules)
    const targets = modules.flatMap(({ key, targets: recordings }) =>
      recordings.flatMap((target) => {
        const reader = this.#readerOf(key, target.index)
        if (!reader) return []
        context.mention(reader.source, reader.function)
        return reader.read(context, {
          recording: target,
          marked: marked.get(reader) ?? [],
          outgoing: outgoing.get(reader) ?? [],
          testOf,
          trace: this.traces.get(testModule),
        })
      }),
    )
    // In watch mode a file can be saved while the tests that loaded it still run.
    const isStale = modules.some((module) => module.targets.length > 0 && !this.#modules.has(module.key))
    const allGaps: Gap[] = isStale ? [...gaps, { kind: 'no-data', subject: file }] : gaps
    return { ...this.#emptyProfile(allGaps), targets, functions: [...context.mentioned], tests: [...tests.values()] }
  }

  /** An edge is an outgoing call of the target that it leaves, and an arrival at the target that it marks. */
  #sortEdges(
    context: Context,
    modules: Recording['modules'],
  ): { marked: Map<TargetReader, CallerArrivals[]>; outgoing: Map<TargetReader, EdgeRecording[]> } {
    const marked = new Map<TargetReader, CallerArrivals[]>()
    const outgoing = new Map<TargetReader, EdgeRecording[]>()
    for (const { key, file, edges } of modules) {
      for (const edge of edges) {
        const { callee, fresh, recursive, route, traceId } = edge
        const owner = this.#modules.get(key)?.ownerOf(edge.site)
        if (owner && edge.calls > 0) addTo(outgoing, owner, edge)
        const entered = callee.kind === 'target' && this.#readerOf(callee.module, callee.index)
        if (!entered) continue
        context.mention(entered.source, entered.function)
        if (fresh + recursive === 0) continue
        const source = context.code.sourceOf(file)
        addTo(marked, entered, {
          caller: callerAt(context, source && { source, offset: edge.at }),
          fresh,
          recursive,
          route,
          traceId,
        })
      }
    }
    return { marked, outgoing }
  }

  #readerOf(key: string, index: number): TargetReader | undefined {
    return this.#modules.get(key)?.readers[index]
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
