import type { LeftValue, RelationHooks, Value } from '../../protocol/hooks.ts'
import type { RelationRecording } from '../../protocol/recording.ts'

/** How two variables compared, call by call. */
export class Relation implements RelationHooks, RelationRecording {
  less = 0
  equal = 0
  greater = 0
  other = 0

  see(left: LeftValue, right: Value): void {
    if (typeof left !== 'number' || typeof right !== 'number') this.seeUnordered(left, right)
    else if (left < right) this.less++
    else if (left > right) this.greater++
    else this.seeUnordered(left, right)
  }

  private seeUnordered(left: unknown, right: unknown): void {
    if (left === right) this.equal++
    else this.other++
  }
}
