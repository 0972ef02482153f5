import path from 'node:path'
import type { Reporter, TestModule, TestProject, TestRunEndReason, TestSpecification, Vitest } from 'vitest/node'
import { printable } from '../common/safe-text.ts'
import { CerError, isCerError } from '../common/error.ts'
import type { Profile } from '../reporter/profile/model.ts'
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
    if (!vitest.config.watch) return
    for (const event of ['change', 'unlink']) vitest.vite.watcher.on(event, (file: string) => this.#onEdit(file))
    vitest.onClose(() => clearTimeout(this.#refreshTimer))
  }

  onTestRunStart(specifications: readonly TestSpecification[]): Promise<void> {
    this.#isRunning = true
    clearTimeout(this.#refreshTimer)
    return this.#suite.start(specifications)
  }

  async onTestRunEnd(modules: readonly TestModule[], _errors: unknown, reason: TestRunEndReason): Promise<void> {
    await this.#finish(() => this.#suite.finish(modules, reason))
    this.#isRunning = false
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
      // The user can mend a CerError. A fault of our own is told, and leaves the tests' verdict alone.
      if (isCerError(error)) process.exitCode = 1
      logger.error(
        isCerError(error) ? error.stack : `vitest-cer could not write its report.\n${(error as Error).stack}`,
      )
    }
  }

  async #report(profile: Profile): Promise<void> {
    const [{ publish }, { renderTerminalSummary }, { isSupported }] = await Promise.all([
      import('../reporter/publish.ts'),
      import('../reporter/render.ts'),
      import('tinyrainbow'),
    ])
    const outDir = path.resolve(this.#vitest.config.root, this.run.options.outDir)
    const { sections } = this.run.options
    publish(profile, { outDir, sections, trace: this.run.options.trace && (await this.#trace(profile)) })
    const shownDir = path.relative(process.cwd(), outDir) || '.'
    if (this.#command) await this.#command.show({ profile, outDir, sections })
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
