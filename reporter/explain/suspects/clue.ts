import type { Call, Reason } from '../model.ts'

/** One sign that a call is to blame. A weight of 1 is as strong as a branch that only failing tests take. */
export interface Clue {
  call: Call
  line: number
  weight: number
  reason: Reason
}
