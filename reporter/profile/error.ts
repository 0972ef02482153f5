/** A fault in what the user gave us. Its message is the whole story, so it is shown without a stack. */
export class CerError extends Error {
  constructor(message: string) {
    super(message)
    this.name = 'vitest-cer'
    this.stack = `vitest-cer: ${message}`
  }
}
