// Paths that no test took, made of stretches that some test did take.
import type { Path, Paths } from '../profile/model.ts'
import { readCondition } from './conditions.ts'

type Decision = Path['steps'][number]
export type UntriedPath = Pick<Path, 'start' | 'steps' | 'end'>

/** Past this, the share that ran is tiny however good the tests are. */
export const MOST_WORTH_TRYING = 200

/** Far more than that many paths need. It bounds the search in a damaged profile. */
const MOST_BEGINNINGS = 20_000

const keyOf = (steps: Decision[]): string => steps.map(({ branch, outcome }) => `${branch}.${outcome}`).join()

/**
 * The shortest first. What follows an outcome does not depend on what came before it, so the paths that ran show how
 * their stretches can be joined. A path through a branch that no test took is not found, and is told as that branch.
 */
export function findUntriedPaths({ possible, taken, untracked, branches }: Paths): UntriedPath[] {
  // The step of a `try` stands where its outcome became known, which is not always the same place.
  if (possible > MOST_WORTH_TRYING || untracked > 0 || branches.some(({ kind }) => kind === 'try')) return []
  /** From an outcome, or from the entry, to the next branch or the end. */
  const following = new Map<string, number | Path['end']>()
  for (const { start, steps, end } of taken) {
    if (start === 'entry') following.set(keyOf([]), steps[0]?.branch ?? end)
    for (const [index, step] of steps.entries()) following.set(keyOf([step]), steps[index + 1]?.branch ?? end)
  }

  const tried = new Set(taken.filter(({ start }) => start === 'entry').map(({ steps }) => keyOf(steps)))
  const untried: UntriedPath[] = []
  const beginnings: Decision[][] = [[]]
  for (const steps of beginnings) {
    if (beginnings.length > MOST_BEGINNINGS) break
    const next = following.get(keyOf(steps.slice(-1)))
    if (typeof next === 'number') {
      const onward = branches[next].outcomes.map((_, outcome) => ({ branch: next, outcome }))
      for (const step of onward)
        if (!steps.some((made) => contradict(made, step, branches))) beginnings.push([...steps, step])
    } else if (next && !tried.has(keyOf(steps))) untried.push({ start: 'entry', steps, end: next })
  }
  return untried
}

/** Whether two steps pass one branch twice, or find one condition both true and false. */
function contradict(a: Decision, b: Decision, branches: Paths['branches']): boolean {
  const [first, second] = [a, b].map(({ branch, outcome }) => {
    const { subject, negated } = readCondition(branches[branch].text)
    const { label } = branches[branch].outcomes[outcome]
    return { subject, truth: label === 'true' || label === 'false' ? (label === 'true') !== negated : undefined }
  })
  const differ = first.truth !== undefined && second.truth === !first.truth
  return a.branch === b.branch || (first.subject === second.subject && differ)
}
