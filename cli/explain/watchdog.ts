import type { Reporter, TestModule, Vitest } from 'vitest/node'

/** Longer than any timer can wait. */
const NEVER_MS = 2 ** 31 - 1
const GRACE_MS = 10_000

/**
 * The only reporter of an explained run, so that no other gets to see its values. It notices a worker that is stuck
 * where no function is watched, such as in a library or a pattern, and so can neither time out nor be stopped.
 */
export class Watchdog implements Reporter {
  /** Settles, with the seconds that have passed without a word, if a worker is stuck. */
  readonly barks: Promise<number>
  #bark!: (seconds: number) => void
  #timer: NodeJS.Timeout | undefined
  #patienceMs = GRACE_MS
  #runningFiles = new Set<TestModule>()
  #runningHooks = 0
  #vitest!: Vitest

  constructor() {
    this.barks = new Promise((resolve) => (this.#bark = resolve))
  }

  onInit(vitest: Vitest): void {
    this.#vitest = vitest
  }

  onTestModuleCollected(module: TestModule): void {
    for (const { options } of module.children.allTests()) {
      const timeout = options.timeout ?? this.#vitest.config.testTimeout
      this.#patienceMs = Math.max(this.#patienceMs, 2 * (timeout || NEVER_MS) + GRACE_MS)
    }
    this.#runningFiles.add(module)
    this.#restart()
  }

  onTestModuleEnd(module: TestModule): void {
    this.#runningFiles.delete(module)
    this.#restart()
  }

  onTestCaseResult(): void {
    this.#restart()
  }

  // A hook may have any time limit, and we cannot see it.
  onHookStart(): void {
    this.#runningHooks++
    this.#restart()
  }

  onHookEnd(): void {
    this.#runningHooks--
    this.#restart()
  }

  /** As with Ctrl+C, the first request is polite and the second ends the workers. */
  #endRun(): void {
    this.#bark(Math.round(this.#patienceMs / 1000))
    for (let request = 0; request < 2; request++) void this.#vitest.cancelCurrentRun('keyboard-input')
  }

  #restart(): void {
    clearTimeout(this.#timer)
    if (this.#runningFiles.size === 0 || this.#runningHooks > 0 || this.#patienceMs >= NEVER_MS) return
    this.#timer = setTimeout(() => this.#endRun(), this.#patienceMs).unref()
  }
}
