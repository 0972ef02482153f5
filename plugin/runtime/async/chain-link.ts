/** One unfinished async execution in a chain of awaits, with the one that led to it. */
export abstract class ChainLink {
  /** Whose execution it is. */
  abstract readonly target: object
  protected outer: ChainLink | undefined = undefined

  /** The nearest unfinished execution from here outwards, of the given target or else of any. */
  nearestUnfinished(target: object | undefined): ChainLink | undefined {
    // oxlint-disable-next-line typescript/no-this-alias
    for (let link: ChainLink | undefined = this; link !== undefined; link = link.outer) {
      // Finished links are dropped, or an endless relay of executions would keep them all.
      while (link.outer?.isUnfinished() === false) link.outer = link.outer.outer
      if (link.isUnfinished() && (target === undefined || link.target === target)) return link
    }
    return undefined
  }

  protected abstract isUnfinished(): boolean
}
