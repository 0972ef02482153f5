// The acyclic graph whose routes Ball and Larus number. A node is made after its successors, so it can count its
// routes at once, and each edge weighs as much as the routes by the edges before it. A route's weights add up to its
// number.

export interface PathBranch {
  at: number
  kind: 'condition' | 'loop' | 'switch' | 'try'
  text: string
  /** One for each edge of its node. */
  labels: string[]
}

export interface PathNode {
  edges: { to: PathNode; weight: bigint }[]
  routes: bigint
  predecessors: number
  /** The offset of the code that it stands for. */
  at?: number
  startsStatement?: true
  /** The call, `await`, `yield` or `throw` that happens here. */
  site?: number
  branch?: PathBranch
  end?: 'return' | 'throw' | 'loop'
}

/** Where paths begin: the entry, and the places that follow a back edge. */
export interface PathStart {
  node: PathNode
  /** The number of its first route. */
  offset: bigint
}

export interface PathLoop {
  at: number
  text: string
  entry: PathNode
  body: PathNode
}

export interface PathTry {
  node: PathNode
  handler: PathNode
}

export interface PathGraph {
  possible: bigint
  starts: PathStart[]
  nodes: PathNode[]
  loops: PathLoop[]
  tries: PathTry[]
}

/** A path number is held in registers of this many bits, so that the engine keeps each one a small integer. */
export const REGISTER_BITS = 30n

/** Each branch updates every register, so the code would grow with the square of the branches. */
export const MOST_PATHS = 2n ** 240n

export function createNode(successors: PathNode[], details: Partial<PathNode>): PathNode {
  let routes = 0n
  const edges = successors.map((to) => {
    const weight = routes
    routes += to.routes
    to.predecessors++
    return { to, weight }
  })
  // Past the limit the graph is dropped, and an exact count would only take ever more memory.
  return { ...details, edges, routes: routes > MOST_PATHS ? MOST_PATHS + 1n : routes || 1n, predecessors: 0 }
}

export interface Restart extends PathStart {
  /** The back edges that lead here. */
  latches: PathNode[]
}

/** Numbers the starts that can be reached. One that follows only dead code adds no possible path. */
export function numberStarts(entry: PathNode, restarts: Restart[]): Pick<PathGraph, 'possible' | 'starts'> {
  const following = new Map<PathNode, Restart[]>()
  for (const restart of restarts) {
    for (const latch of restart.latches) following.set(latch, [...(following.get(latch) ?? []), restart])
  }
  const starts = new Set<PathStart>([{ node: entry, offset: 0n }])
  const reached = new Set([entry])
  let possible = entry.routes
  for (const node of reached) {
    for (const { to } of node.edges) reached.add(to)
    for (const restart of following.get(node) ?? []) {
      if (starts.has(restart)) continue
      restart.offset = possible
      possible += restart.node.routes
      starts.add(restart)
      reached.add(restart.node)
    }
  }
  return { possible, starts: [...starts] }
}
