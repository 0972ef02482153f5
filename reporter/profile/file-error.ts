import { getSystemErrorMap } from 'node:util'
import { CerError } from '../../common/error.ts'

/** Puts `what` before the cause of a fault in a file or in the file system. A fault of ours keeps its stack. */
export function explainFaults<Result>(what: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    // The cause may quote the file, which must not get a line of its own: in a CI log that could be a command.
    if (error instanceof CerError) throw new CerError(`${what}. ${error.message.replace(/[\r\n]+/g, ' ')}`)
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1]
    throw cause ? new CerError(`${what}: ${cause}.`) : error
  }
}
