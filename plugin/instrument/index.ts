// Edits a module once the user's compilers are done with it:
// analyse/ says from the source what there is to count, locate/ finds that in the compiled code, and emit/ writes the edits.
import type { Counter } from '../protocol/hooks.ts'
import type { SourceFunction } from '../targets/functions.ts'
import { hash } from '../targets/hash.ts'
import { findSyntaxErrors } from '../targets/source-file.ts'
import { outlineCalls } from './analyse/calls.ts'
import type { CallOutline } from './analyse/calls.ts'
import type { Outline, TargetOutline } from './analyse/outline.ts'
import type { EditedCode } from './emit/anchors.ts'
import { editBody } from './emit/edit-body.ts'
import { ModuleEditor } from './emit/module-editor.ts'
import type { PlacedSite } from './emit/module-editor.ts'
import { calledAs } from './emit/plain-copy.ts'
import { parseCompiled } from './locate/compiled-file.ts'
import type { CompiledCode } from './locate/compiled-file.ts'
import { Placement } from './locate/placement.ts'

export type { PlacedSite }

/** What the collector needs to read the recordings of one edited module. A file can be compiled in several ways. */
export interface ModulePlan {
  /** Identifies the code that recorded some data, so that it is never read against other source. */
  key: string
  outline: Outline
  sites: PlacedSite[]
  /** By their labels. A compiler's own function has no entry. */
  labelled: (SourceFunction | undefined)[]
  /** As `Placement.counters`. */
  counters: Map<Counter, Counter>
  refusals: Map<TargetOutline, string>
  followsPaths: Set<TargetOutline>
  uncounted: CallOutline[]
  /** Why the whole module runs unedited, if it does. */
  fault?: string
}

/** Never throws: on a fault of ours the module runs as it is, and each target has the reason. */
export function instrument(
  outline: Outline,
  targetNames: Set<string>,
  compiled: CompiledCode,
): { plan: ModulePlan; edited?: EditedCode } {
  const { source, targets } = outline
  const ids = [...targets.keys()].map(({ id }) => id)
  const key = hash([source.file, ...ids, source.text, compiled.text].join('\n'), 10)
  const unedited = {
    key,
    outline,
    sites: [],
    labelled: [],
    counters: new Map(),
    followsPaths: new Set<never>(),
    uncounted: [],
  }
  try {
    const calls = source.syntaxError === undefined ? outlineCalls(outline, targetNames) : []
    if (calls.length + outline.functions.size + outline.observed.length > 0) return edit(key, outline, calls, compiled)
    return { plan: { ...unedited, refusals: refuseAll(outline, '') } }
  } catch (error) {
    const { message } = error as Error
    const reason =
      error instanceof RangeError ? 'its file is nested too deeply' : `its file could not be edited (${message})`
    return { plan: { ...unedited, refusals: refuseAll(outline, reason), fault: reason } }
  }
}

function refuseAll({ targets }: Outline, reason: string): ModulePlan['refusals'] {
  return new Map([...targets.values()].map((target) => [target, target.refusal ?? reason]))
}

function edit(
  key: string,
  outline: Outline,
  calls: CallOutline[],
  compiled: CompiledCode,
): ReturnType<typeof instrument> {
  const placement = new Placement(outline, calls, parseCompiled(outline.source, compiled))
  const { bodies, counters, refusals, uncounted } = placement
  const module = new ModuleEditor(key, placement)
  for (const body of bodies) editBody(module, body)
  const { edited, labelled: nodes = [] } = bodies.length > 0 ? module.finish() : {}
  if (edited) refuseNewErrors(edited.code, compiled.text)
  const labelled = nodes.map((node) => placement.entryOf(calledAs(node)) ?? placement.entryOf(node))
  const followsPaths = new Set(bodies.flatMap((body) => (body.followsPaths ? body.target! : [])))
  return {
    plan: { key, outline, sites: module.sites, labelled, counters, refusals, followsPaths, uncounted },
    edited,
  }
}

function refuseNewErrors(edited: string, before: string): void {
  const errors = findSyntaxErrors(edited)
  if (errors.length > 0 && errors.length > findSyntaxErrors(before).length) throw new SyntaxError(errors[0].message)
}
