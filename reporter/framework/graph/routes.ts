import type { GraphNode, Paragraph } from './nodes.ts'

/** The answers given from start to stop, such as `called: yes → callers: two`. */
export type Route = string

interface Visit<Data> {
  node: GraphNode<Data>
  answer?: string
}

/** The nodes that some data passes through, in order. */
export function* walk<Data>({ name, start }: Paragraph<Data>, data: Data): Generator<Visit<Data>> {
  let node = start
  while (node.kind !== 'stop') {
    if (node.kind === 'process') {
      yield { node }
      node = node.next
      continue
    }
    const answer = node.pick(data)
    const next = node.branches.get(answer)
    if (!next) throw new Error(`The paragraph "${name}" has no branch "${answer}" for the decision "${node.question}".`)
    yield { node, answer }
    node = next
  }
}

function toRoute<Data>(visits: Visit<Data>[]): Route {
  return visits
    .flatMap(({ node, answer }) => (node.kind === 'decision' ? `${node.question}: ${answer}` : []))
    .join(' → ')
}

/** The route that some data takes. */
export function routeOf<Data>(paragraph: Paragraph<Data>, data: Data): Route {
  return toRoute([...walk(paragraph, data)])
}

/** Every route through the graph. A test can compare them with the routes that its data takes. */
export function routes<Data>(paragraph: Paragraph<Data>): Route[] {
  const from = (node: GraphNode<Data>, visits: Visit<Data>[]): Route[] => {
    if (node.kind === 'stop') return [toRoute(visits)]
    if (node.kind === 'process') return from(node.next, visits)
    return [...node.branches].flatMap(([answer, next]) => from(next, [...visits, { node, answer }]))
  }
  return from(paragraph.start, [])
}
