import type { Budget, Profile } from '../../reporter/profile/model.ts'
import type { Outline } from '../instrument/analyse/outline.ts'
import type { ModulePlan } from '../instrument/index.ts'
import type { Catalog } from '../targets/catalog.ts'
import type { SourceCache } from '../targets/source-cache.ts'
import type { SourceFile } from '../targets/source-file.ts'
import type { TraceSettings } from '../protocol/settings.ts'

/** What collecting needs to know of the run: what was chosen, and how it was edited. */
export interface RecordedRun {
  readonly options: Pick<Profile, 'values'>
  readonly sources: SourceCache
  readonly trace: TraceSettings | undefined
  readonly catalog: Catalog
  /** By the target's id. */
  readonly budgets: Map<string, Budget>
  /** Of the modules that each Vite environment has handed out, by their ids. */
  readonly plans: Map<object, Map<string, ModulePlan>>
  /** Brings `catalog` and `budgets` up to date with the files. */
  findTargets(): void
  outlineOf(source: SourceFile): Outline
}
