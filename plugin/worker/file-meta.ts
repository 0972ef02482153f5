import type { File } from '@vitest/runner'
import { TestRunner } from 'vitest'

/** Vitest sends a test file's meta when the file starts and ends, even where no `afterAll` runs. */
export function sendWithFile(key: string, read: (hasEnded: boolean) => unknown): void {
  const { file } = TestRunner.getCurrentSuite()
  Object.defineProperty(file.meta, key, { enumerable: true, configurable: true, get: () => read(hasEnded(file)) })
}

function hasEnded({ result }: File): boolean {
  return result !== undefined && result.state !== 'run' && result.state !== 'queued'
}
