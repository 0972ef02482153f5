import type { ConnectionHandle, Pending } from '../../protocol/hooks.ts'
import type { CalleeSighting } from '../../protocol/recording.ts'
import type { SiteTable, TargetTable } from '../../protocol/table.ts'
import { NO_TIME } from '../engine.ts'
import { Pace } from '../timing/pace.ts'
import { Arrivals } from './arrivals.ts'

/** A target, as a site that calls it sees it. */
export interface Markable {
  readonly table: TargetTable
  /** The counter of the site that is about to call. */
  mark: Arrivals | undefined
}

/** One site together with one callee. A site that calls nothing has a single connection. */
export class Connection implements ConnectionHandle {
  calls = 0
  timeMs = NO_TIME
  /** Those of its calls that entered `marks`. */
  readonly arrivals = new Arrivals()
  readonly pace = new Pace()
  /** The target that may take this connection as its origin. */
  marks: Markable | undefined = undefined
  /** Whether the time spent in it is a callee's and not the target's own. */
  leavesTarget: boolean
  readonly siteIndex: number
  readonly site: SiteTable
  readonly callee: CalleeSighting | undefined

  constructor(siteIndex: number, site: SiteTable, callee: CalleeSighting | undefined) {
    this.siteIndex = siteIndex
    this.site = site
    this.callee = callee
    this.leavesTarget = callee !== undefined
  }

  /** For a call that has failed, or that must not be taken for the next one to reach the target. */
  unmark(): void {
    if (this.marks !== undefined) this.marks.mark = undefined
  }
}

export function connectionOf(pending: Pending): Connection | undefined {
  return pending instanceof Connection ? pending : undefined
}
