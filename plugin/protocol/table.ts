// What the instrumenter tells the runtime about one module. It travels inside the module, as JSON.
import type { ObservedFunction } from './observing.ts'

export interface ModuleTable {
  /** Changes with the file's path, its targets, its source and its compiled code. */
  key: string
  /** The length of `counts`. */
  counters: number
  /** One for each target of the file. */
  targets: TargetTable[]
  bodies: BodyTable[]
  /** Those of each body follow one another. */
  sites: SiteTable[]
  /** The target that a labelled function or class is, by its label. */
  labelledTargets: Record<number, number>
}

export interface TargetTable {
  async: boolean
  generator: boolean
  variables: number
  relations: number
  paths: number
}

export interface BodyTable {
  /** The target that it is, or is a callback or a header of. */
  target?: number
  firstSite: number
  sites: number
  observed?: ObservedFunction
}

/** A `subject` is no event: it is an edited expression that an engine error may quote. */
export type SiteKind = 'call' | 'throw' | 'await' | 'yield' | 'subject'

export interface SiteTable {
  kind: SiteKind
  /** The target whose outgoing call it is. */
  owner?: number
  /** It is in a header, and calls or constructs. */
  header?: 'call' | 'new'
  /** Its calls are its owner's even when they are late: the source has no callback around it. */
  ownsLateCalls?: true
  /** How the engine would quote the original expression. */
  text?: string
  /** What the engine would say of the original in place of " is not a function…". */
  ending?: string
  /** Its result is iterated at once, so a generator that it calls starts here. */
  iterated?: true
  /** A `throw` that the path graph has an edge for. */
  followed?: true
}

// The runtime finds a site in an error message by these names.
export const VARIABLE_PREFIX = '__cer_'
export const PROBES_VARIABLE: string = `${VARIABLE_PREFIX}m`
/** Is followed by a site's index. */
export const TOKEN_VARIABLE: string = `${VARIABLE_PREFIX}q`
