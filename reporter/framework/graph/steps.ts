import type { Content } from '../document/content.ts'
import type { GraphNode } from './nodes.ts'

/** Where a step stands in the graph that is being built. */
export interface Place<Data> {
  /** From the paragraph's data to the part of it that this step is about. */
  select: (whole: unknown) => Data
  /** Asked for only by a step that goes on, which is how a step that nothing leads to is found. */
  next: () => GraphNode<unknown>
  enter: (part: string) => GraphNode<unknown>
  refuse: (reason: string) => never
}

export type Step<Data> = (place: Place<Data>) => GraphNode<unknown>

/**
 * An array is walked in order, so the branches of a decision rejoin at whatever follows it, and `[]` is a branch that
 * says nothing.
 */
export type Steps<Data> = Step<Data> | readonly Steps<Data>[]

export function connect<Data>(steps: Steps<Data>, place: Place<Data>): GraphNode<unknown> {
  if (typeof steps === 'function') return steps(place)
  if (steps.length === 0) return place.next()
  let rest: GraphNode<unknown> | undefined
  const first = connect(steps[0], { ...place, next: () => (rest ??= connect(steps.slice(1), place)) })
  if (!rest && steps.length > 1) place.refuse('has a step that nothing leads to, after a stop or a goTo')
  return first
}

/** A process node. A space is put between what two nodes say, unless the second starts with punctuation. */
export function say<Data>(content: Content | ((data: Data) => Content)): Step<Data> {
  return ({ select, next }) => ({
    kind: 'process',
    content: (whole) => (typeof content === 'function' ? content(select(whole)) : content),
    next: next(),
  })
}

/** A decision node with any number of branches. The question names it in routes. */
export function choose<Data, Answer extends string>(
  question: string,
  pick: (data: Data) => Answer,
  branches: Record<NoInfer<Answer>, Steps<Data>>,
): Step<Data> {
  return (place) => {
    const answers = Object.entries<Steps<Data>>(branches)
    if (answers.length === 0) place.refuse(`has no branch for the decision "${question}"`)
    return {
      kind: 'decision',
      question,
      pick: (whole) => pick(place.select(whole)),
      branches: new Map(answers.map(([answer, steps]) => [answer, connect(steps, place)])),
    }
  }
}

/** A decision node with the branches "yes" and "no". */
export function when<Data>(
  question: string,
  holds: (data: Data) => boolean,
  yes: Steps<Data>,
  no: Steps<Data> = [],
): Step<Data> {
  return choose(question, (data: Data) => (holds(data) ? 'yes' : 'no'), { yes, no })
}

/** Steps that read one part of the data, so that the same steps can serve in several places. */
export function about<Data, Part>(select: (data: Data) => Part, steps: Steps<Part>): Step<Data> {
  return (place) => connect(steps, { ...place, select: (whole) => select(place.select(whole)) })
}

/** Decides whether a part of the data is there. If so, the first branch is about that part. */
export function given<Data, Part>(
  question: string,
  select: (data: Data) => Part | null | undefined,
  yes: Steps<Part>,
  no: Steps<Data> = [],
): Step<Data> {
  return when(question, (data: Data) => select(data) != null, about(select as (data: Data) => Part, yes), no)
}

/** Goes on at a named part of the paragraph, and does not come back. */
export function goTo<Data>(part: string): Step<Data> {
  return ({ enter }) => enter(part)
}

/** Ends the paragraph here. */
export function stop(): { kind: 'stop' } {
  return { kind: 'stop' }
}
