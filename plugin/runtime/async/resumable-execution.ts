import type { PathKey, Pending, ResumableHooks } from '../../protocol/hooks.ts'
import type { Exits } from '../calls/exits.ts'
import { state } from '../state.ts'
import type { TargetState } from '../target-state.ts'
import { Resumable } from './resumable.ts'

/** One execution of a target that is an async function or a generator. */
export class ResumableExecution extends Resumable implements ResumableHooks {
  private finished = false
  private readonly exits: Exits

  constructor(target: TargetState, exits: Exits, depth: number) {
    super(target, depth)
    this.exits = exits
  }

  exit(path: PathKey, pending: Pending, failed: boolean): void {
    const { target } = this
    if (this.stopwatch !== undefined && !this.stopwatch.isOnStack) this.resumeTiming()
    this.finish()
    this.finished = true
    target.tally.unfinished--
    state.unfinished--
    if (pending === undefined && failed === false && this.stopwatch === undefined) target.tally.paths.complete(path)
    else this.exits.addAny(path, pending, failed, this.stopwatch, this.depth)
  }

  protected isUnfinished(): boolean {
    return !this.finished
  }
}
