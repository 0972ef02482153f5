import type { LoggedCall } from '../../../protocol/explaining.ts'
import type { Listener } from '../listener.ts'
import type { Evidence } from './evidence.ts'

/** Listens to the calls of one test. */
type TestListener = Required<Listener<Call>> & { readonly isRunning: boolean }

/** An async relay can go deeper than any stack, and a chain of parents must not grow with it. */
export const DEEPEST_LISTED = 250

/** The explainer's note on one execution. Until it is listed in a log, it holds the program's own values. */
export class Call {
  readonly test: TestListener
  readonly evidence: Evidence
  /** Past `DEEPEST_LISTED`, its ancestor on that level. */
  readonly parent: Call | undefined
  readonly depth: number
  readonly round: number
  order = 0
  rank = 0
  args: unknown[]
  ending: LoggedCall['ending'] = 'unfinished'
  value: unknown = undefined
  /** Worked out once, since its exit is told again if the stack was full. */
  isOrigin: boolean | undefined = undefined
  path = 0
  lastPoint = -1
  visitCount = 0
  yieldCount = 0
  /** How many calls it made itself. */
  children = 0
  startMs = 0
  endMs = 0
  /** Whether its log has counted it among the calls to its function that are not listed. */
  isCounted = false
  logged: LoggedCall | undefined = undefined

  constructor(test: TestListener, evidence: Evidence, args: unknown[], parent: Call | undefined, round: number) {
    this.test = test
    this.evidence = evidence
    this.args = args
    this.round = round
    this.depth = parent === undefined ? 0 : parent.depth + 1
    this.parent = parent !== undefined && parent.depth > DEEPEST_LISTED ? parent.parent : parent
    if (parent !== undefined) this.rank = parent.children++
  }
}
