import type { GraphNode, Paragraph } from './nodes.ts'
import { connect, type Place, type Steps, stop } from './steps.ts'

/**
 * Builds the graph, and refuses one with a cycle or a dangling node.
 * @param parts What `goTo` can name, for branches that rejoin elsewhere than right after their decision.
 */
export function paragraph<Data>(
  name: string,
  steps: Steps<Data>,
  parts: Record<string, Steps<Data>> = {},
): Paragraph<Data> {
  const built = new Map<string, GraphNode<unknown>>()
  const trail: string[] = []
  const top: Place<Data> = { select: (whole) => whole as Data, next: stop, enter, refuse }

  function refuse(reason: string): never {
    throw new Error(`The paragraph "${name}" ${reason}.`)
  }

  function enter(part: string): GraphNode<unknown> {
    if (!Object.hasOwn(parts, part)) refuse(`goes to "${part}", which it does not have`)
    if (trail.includes(part)) refuse(`has a cycle: ${[...trail.slice(trail.indexOf(part)), part].join(' → ')}`)
    trail.push(part)
    const node = built.get(part) ?? connect(parts[part], top)
    trail.pop()
    built.set(part, node)
    return node
  }

  const start = connect(steps, top)
  for (const part of Object.keys(parts)) if (!built.has(part)) refuse(`has a part "${part}" that nothing leads to`)
  return { name, start }
}
