/** One async execution in a chain of awaits. */
export interface ChainLink {
  /** Whose execution it is. */
  readonly target: object
  /** The execution that led to it. */
  outer: ChainLink | undefined
  isUnfinished(): boolean
}

/** The nearest unfinished execution from a link outwards, of the given target or else of any. */
export function nearestUnfinished(first: ChainLink | undefined, target?: object): ChainLink | undefined {
  for (let link = first; link !== undefined; link = link.outer) {
    // Finished links are dropped, or an endless relay of executions would keep them all.
    while (link.outer?.isUnfinished() === false) link.outer = link.outer.outer
    if (link.isUnfinished() && (target === undefined || link.target === target)) return link
  }
  return undefined
}
