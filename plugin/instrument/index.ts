import type { FunctionNode } from '../targets/ast.ts'
import type { SourceFunction } from '../targets/functions.ts'
import { findSyntaxErrors } from '../targets/source-file.ts'
import type { SourceFile } from '../targets/source-file.ts'
import type { EditedCode } from './anchors.ts'
import { editBystanders } from './marks.ts'
import { ModulePlan, moduleKey } from './module-plan.ts'
import type { PlannedSite } from './module-plan.ts'
import { editTarget, obstacleToRecording } from './target.ts'
import type { TargetPlan } from './target.ts'

export interface Instrumented {
  key: string
  /** In the order of the runtime's indexes. */
  targets: TargetPlan[]
  /** The targets' sites come first, so their indexes do not depend on which calls are marked. */
  sites: PlannedSite[]
  /** Why a target is not recorded. */
  refusals: Map<SourceFunction, string>
  /** Missing if the file runs as written. */
  edited: EditedCode | undefined
}

/** Never throws: on a fault of ours the file runs as written, and each target has the reason. */
export function instrument(source: SourceFile, targets: SourceFunction[], calledNames: Set<string>): Instrumented {
  let reason = 'its file has a syntax error'
  try {
    if (source.syntaxError === undefined) return editFile(source, targets, calledNames)
  } catch (error) {
    const { message } = error as Error
    reason = error instanceof RangeError ? 'its file is nested too deeply' : `its file could not be edited (${message})`
  }
  const refusals = new Map(targets.map((target) => [target, reason]))
  return { key: moduleKey(source, targets), targets: [], sites: [], refusals, edited: undefined }
}

function editFile(source: SourceFile, targets: SourceFunction[], calledNames: Set<string>): Instrumented {
  const module = new ModulePlan(source, targets)
  const plans: TargetPlan[] = []
  const refusals = new Map<SourceFunction, string>()
  for (const target of targets) {
    const obstacle = obstacleToRecording(module, target.node as FunctionNode)
    if (obstacle) refusals.set(target, obstacle)
    else plans.push(editTarget(module, target))
  }
  editBystanders(module, calledNames)

  let edited: EditedCode | undefined
  if (module.editedFunctions.size > 0) {
    module.addAccessor()
    edited = module.edits.apply()
    const errors = findSyntaxErrors(source.file, edited.code)
    if (errors.length > 0 && errors.length > findSyntaxErrors(source.file, source.text).length)
      throw new SyntaxError(errors[0].message)
  }
  return { key: module.key, targets: plans, sites: module.sites, refusals, edited }
}
