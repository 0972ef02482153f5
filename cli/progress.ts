import { oneLine } from '../common/safe-text.ts'

const quietMs = 1000
const logIntervalMs = 5000
const terminalIntervalMs = 100

/** Says nothing about quick work. On a terminal it keeps one line up to date, and in a log it adds one now and then. */
class Progress {
  #next = performance.now() + quietMs
  #shown = false

  update(text: string): void {
    if (performance.now() < this.#next) return
    const { isTTY, columns } = process.stderr
    process.stderr.write(isTTY ? `\r\x1B[K${text.slice(0, columns - 1)}` : `${text}\n`)
    this.#shown = isTTY
    this.#next = performance.now() + (isTTY ? terminalIntervalMs : logIntervalMs)
  }

  reading(file: string, share: number): void {
    this.update(`Reading ${oneLine(file)}${share > 0 ? `: ${Math.floor(share * 100)}%` : ''}`)
  }

  clear(): void {
    if (this.#shown) process.stderr.write('\r\x1B[K')
  }
}

/** Takes the line away again, however the work ends. */
export async function withProgress<Result>(work: (progress: Progress) => Result | Promise<Result>): Promise<Result> {
  const progress = new Progress()
  try {
    return await work(progress)
  } finally {
    progress.clear()
  }
}
