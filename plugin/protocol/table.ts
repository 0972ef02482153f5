// What the instrumenter tells the runtime about one module. It travels inside the module, as JSON.

export interface ModuleTable {
  /** Changes with the file's path, text and targets. */
  key: string
  file: string
  targets: TargetTable[]
  sites: SiteTable[]
  /** The sites of the bystanders follow those of all targets. */
  firstBystanderSite: number
  /** Imported names that `SiteTable.text` refers to as `«0»` or `«0 called»`, since Vite respells them after us. */
  imports: string[]
}

export interface TargetTable {
  async: boolean
  generator: boolean
  /** False if user code runs between a call and the body, where another call could take the mark. */
  takesMarks: boolean
  /** Its sites, and those of its inline callbacks, follow one another from here. */
  firstSite: number
  variables: number
  relations: number
  loops: number
  paths: number
}

/** A `subject` is no event: it is an edited expression that an engine error may quote. */
export type SiteKind = 'call' | 'throw' | 'await' | 'yield' | 'subject'

export interface SiteTable {
  kind: SiteKind
  /** An offset into the file. */
  at: number
  /** The index of the target that evaluates it. */
  owner?: number
  /** How the engine would quote the original expression. */
  text?: string
  /** What the engine would say of the original in place of " is not a function…". */
  ending?: string
  /** Its result is iterated at once, so a generator that it calls starts here. */
  iterated?: true
  /** A `throw` that the path graph has an edge for. */
  followed?: true
}

export type Probe = 'site' | 'variable' | 'relation'

/** The field of its probes in which an edited function finds a site, a variable or a relation. */
export function probeName(kind: Probe, index: number): string {
  return kind[0] + index
}

/** The global through which instrumented modules reach the runtime. */
export const RUNTIME_GLOBAL = '__vitest_cer__'

/** Stands at the very end of a target's text, so that a call site can recognise the function that it calls. */
export function targetLabel(key: string, index: number, isConstructor: boolean): string {
  return `cer:${isConstructor ? 'new:' : ''}${key}:${index}`
}

export const FUNCTION_LABEL = /["']cer:(\w+):(\d+)["']\);?\s*}\s*}$/
export const CLASS_LABEL = /["']cer:new:(\w+):(\d+)["']/
