import path from 'node:path'
import type { Reporter, TestModule, TestProject, TestRunEndReason, TestSpecification, Vitest } from 'vitest/node'
import { printable } from '../common/safe-text.ts'
import { CerError, isCerError } from '../common/error.ts'
import type { Profile } from '../reporter/profile/model.ts'
import type * as Publisher from '../reporter/publish.ts'
import { overflowAdvice } from './collect/suite/overflows.ts'
import { Suite } from './collect/suite/suite.ts'
import { REPORTER_NAME } from './registry.ts'
import type { CommandRequest } from './registry.ts'
import type { Run } from './run.ts'

/** Vitest starts a rerun 100 ms after an edit. If none has started by now, none will. */
const RERUN_WAIT_MS = 500

/** The reporter behind `--reporter=cer`. */
export class CerReporter implements Reporter {
  readonly name = REPORTER_NAME
  readonly run: Run
  readonly #recordedProjects: Set<TestProject>
  readonly #command: CommandRequest | undefined
  #vitest!: Vitest
  #suite!: Suite
  #outDir!: string
  #publisher: typeof Publisher | undefined
  #isRunning = false
  #refreshTimer: NodeJS.Timeout | undefined

  constructor(run: Run, recordedProjects: Set<TestProject>, command?: CommandRequest) {
    this.run = run
    this.#recordedProjects = recordedProjects
    this.#command = command
  }

  onInit(vitest: Vitest): void {
    this.#vitest = vitest
    this.#suite = new Suite(vitest, this.run, this.#recordedProjects)
    this.#outDir = path.resolve(vitest.config.root, this.run.options.outDir)
    if (!vitest.config.watch) return
    for (const event of ['change', 'unlink']) vitest.vite.watcher.on(event, (file: string) => this.#onEdit(file))
    vitest.onClose(() => clearTimeout(this.#refreshTimer))
  }

  async onTestRunStart(specifications: readonly TestSpecification[]): Promise<void> {
    this.#isRunning = true
    clearTimeout(this.#refreshTimer)
    if (this.#command?.take) return this.#suite.start(specifications)
    if (!this.#publisher) {
      this.#publisher = await import('../reporter/publish.ts')
      // If this process is killed, an earlier report must not pass for that of this run.
      this.#publisher.withdraw(this.#outDir)
    }
    await this.#suite.start(specifications)
    process.off('exit', this.#onInterruption).once('exit', this.#onInterruption)
  }

  async onTestRunEnd(
    modules: readonly TestModule[],
    errors: readonly unknown[],
    reason: TestRunEndReason,
  ): Promise<void> {
    process.off('exit', this.#onInterruption)
    let advice: string | undefined
    await this.#finish(() => {
      const profile = this.#suite.finish(modules, reason)
      advice = overflowAdvice(profile, this.run.sources, modules, errors)
      return profile
    })
    if (advice) this.#vitest.logger.error(`vitest-cer: ${printable(advice)}`)
    this.#isRunning = false
  }

  /** On Ctrl-C Vitest ends the process and tells no reporter. Nothing asynchronous can run by then. */
  readonly #onInterruption = (): void => {
    try {
      const profile = this.#suite.finish(this.#vitest.state.getTestModules(), 'interrupted')
      this.#publisher!.publish(profile, { outDir: this.#outDir, sections: this.run.options.sections, trace: false })
    } catch (error) {
      this.#publisher!.withdraw(this.#outDir)
      this.#tellFault(error)
    }
  }

  /** Deleting a test file, or editing a target that no test loads, changes the report and reruns nothing. */
  #onEdit(file: string): void {
    if (!this.#suite.dependsOn(file)) return
    clearTimeout(this.#refreshTimer)
    this.#refreshTimer = setTimeout(() => {
      if (this.#isRunning) this.#onEdit(file)
      else void this.#finish(() => this.#suite.refresh())
    }, RERUN_WAIT_MS).unref()
  }

  async #finish(makeProfile: () => Profile): Promise<void> {
    const { logger } = this.#vitest
    try {
      await this.#report(makeProfile())
      // There are misses only in watch mode, where an edit can remove a target after the run has started.
      const { misses, doubts } = this.run.catalog
      for (const miss of [...misses, ...doubts]) logger.error(`vitest-cer: ${printable(miss)}`)
    } catch (error) {
      this.#tellFault(error)
    }
  }

  /** The user can mend a CerError. A fault of our own is told, and leaves the tests' verdict alone. */
  #tellFault(error: unknown): void {
    if (isCerError(error)) process.exitCode ||= 1
    this.#vitest.logger.error(
      isCerError(error) ? error.stack : `vitest-cer could not write its report.\n${(error as Error).stack}`,
    )
  }

  async #report(profile: Profile): Promise<void> {
    if (this.#command?.take) return this.#command.take({ profile, ...this.#suite.details() })
    const outDir = this.#outDir
    const { sections, trace } = this.run.options
    // In standalone mode an edit can come before any run.
    const { publish } = this.#publisher ?? (await import('../reporter/publish.ts'))
    publish(profile, { outDir, sections, trace: trace && (await this.#trace(profile)) })
    const [{ renderTerminalSummary }, { isSupported }] = await Promise.all([
      import('../reporter/render.ts'),
      import('tinyrainbow'),
    ])
    const shownDir = path.relative(process.cwd(), outDir) || '.'
    if (this.#command) await this.#command.show?.({ profile, outDir, sections })
    else this.#vitest.logger.log(renderTerminalSummary(profile, { outDir: shownDir, color: isSupported() }))
    if (profile.targets.some(({ budget }) => budget)) await this.#enforceBudgets(profile)
  }

  async #trace(profile: Profile): Promise<Iterable<string>> {
    const { traceFileOfRun } = await import('../reporter/trace/of-run.ts')
    const tell = (text: string): void => this.#vitest.logger.warn(`vitest-cer: ${text}`)
    return traceFileOfRun(profile, this.#suite.traces(), this.run.options.traceMegabytes, tell)
  }

  async #enforceBudgets(profile: Profile): Promise<void> {
    const { renderBrokenBudgets } = await import('../reporter/render-changes.ts')
    const sentences = renderBrokenBudgets(profile)
    if (sentences.length > 0) throw new CerError(sentences.join('\n'))
  }
}
