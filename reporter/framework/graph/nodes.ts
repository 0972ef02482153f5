import type { Content } from '../document/content.ts'

export type GraphNode<Data> =
  | { kind: 'process'; content: (data: Data) => Content; next: GraphNode<Data> }
  | { kind: 'decision'; question: string; pick: (data: Data) => string; branches: Map<string, GraphNode<Data>> }
  | { kind: 'stop' }

/** A directed acyclic graph, walked from its start to a stop. */
export interface Paragraph<Data> {
  name: string
  start: GraphNode<Data>
}
