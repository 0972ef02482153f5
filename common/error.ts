/** A fault in what the user gave us. Its message is the whole story, so it is shown without a stack. */
export class CerError extends Error {
  constructor(message: string) {
    super(message)
    this.name = 'vitest-cer'
    this.stack = `vitest-cer: ${message}`
  }
}

/** A config may load a second copy of this package, whose errors are of another class. */
export function isCerError(error: unknown): error is CerError {
  return error instanceof Error && error.name === 'vitest-cer'
}
