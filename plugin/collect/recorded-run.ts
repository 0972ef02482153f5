import type { Budget, Profile } from '../../reporter/profile/model.ts'
import type { Instrumented } from '../instrument/index.ts'
import type { Catalog, TargetFile } from '../targets/catalog.ts'
import type { SourceCache } from '../targets/source-cache.ts'
import type { TraceSettings } from '../protocol/settings.ts'

/** What collecting needs to know of the run: what was chosen, and how it was edited. */
export interface RecordedRun {
  readonly options: Pick<Profile, 'values'>
  readonly sources: SourceCache
  readonly trace: TraceSettings | undefined
  readonly catalog: Catalog
  /** By the target's id. */
  readonly budgets: Map<string, Budget>
  /** Brings `catalog` and `budgets` up to date with the files. */
  findTargets(): void
  instrumented(file: TargetFile): Instrumented
}
