// The acyclic graph whose routes Ball and Larus number. A node is made after its successors, so it can count its
// routes at once, and each edge weighs as much as the routes by the edges before it. A route's weights add up to its
// number.

export interface PathEdge {
  to: PathNode
  weight: bigint
}

export interface PathNode {
  edges: PathEdge[]
  routes: bigint
  predecessors: number
  /** The offset of the code that it stands for. */
  at?: number
  end?: 'return' | 'throw' | 'loop'
}

/** Where paths begin: the entry, and the places that follow a back edge. */
export interface PathStart {
  node: PathNode
  /** The number of its first route. */
  offset: bigint
}

export interface PathNumbers {
  possible: bigint
  starts: PathStart[]
}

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
export function numberStarts(entry: PathNode, restarts: Restart[]): PathNumbers {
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
