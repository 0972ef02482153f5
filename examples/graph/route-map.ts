import { writeFileSync } from 'node:fs'
import { DirectedGraph } from 'graphology'

/** One-way roads between towns, which can be saved as a Graphviz picture with the shortest way marked. */
export class RouteMap {
  readonly #roads = new DirectedGraph<object, { km: number }>()

  addRoad(from: string, to: string, km: number): this {
    this.#roads.mergeEdge(from, to, { km })
    return this
  }

  /** Dijkstra's algorithm. The list is empty where no road leads to the goal. */
  shortestPath(start: string, goal: string): string[] {
    const open = new Map([[start, { km: 0, path: [start] }]])
    const settled = new Set<string>()
    while (open.size > 0) {
      const [town, best] = [...open].reduce((a, b) => (b[1].km < a[1].km ? b : a))
      if (town === goal) return best.path
      open.delete(town)
      settled.add(town)
      for (const next of this.#roads.outNeighbors(town)) {
        const km = best.km + this.#roads.getEdgeAttribute(town, next, 'km')
        if (!settled.has(next) && km < (open.get(next)?.km ?? Infinity)) {
          open.set(next, { km, path: [...best.path, next] })
        }
      }
    }
    return []
  }

  save(file: string, start: string, goal: string): void {
    if (!this.#roads.hasNode(start) || !this.#roads.hasNode(goal)) {
      throw new RangeError('No such town')
    }
    const path = this.shortestPath(start, goal)
    const lines = ['digraph {']
    this.#roads.forEachNode((town) => {
      lines.push(`  ${quote(town)} [${colour(path.includes(town))}]`)
    })
    this.#roads.forEachEdge((_road, { km }, from, to) => {
      lines.push(`  ${quote(from)} -> ${quote(to)} [label=${km}, ${colour(follows(path, from, to))}]`)
    })
    lines.push('}')
    writeFileSync(file, lines.join('\n'))
  }
}

function follows(path: string[], from: string, to: string): boolean {
  return path.includes(from) && path[path.indexOf(from) + 1] === to
}

function colour(marked: boolean): string {
  return `color=${marked ? 'red' : 'gray'}`
}

function quote(name: string): string {
  return JSON.stringify(name)
}
