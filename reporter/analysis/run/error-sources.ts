import type { Thrown } from '../../profile/model.ts'
import { runsCallbacks } from '../calls.ts'
import type { TargetFacts } from '../facts.ts'
import { rankBy, type Ranking, sumOf } from '../ranking.ts'

type Origin = Thrown['origins'][number]

/** A target that errors came out of which it had from no other target. */
export interface ErrorSource {
  facts: TargetFacts
  errors: number
  /** The commonest first. */
  types: string[]
  origins: Origin[]
}

export function findErrorSources(called: readonly TargetFacts[]): Ranking<ErrorSource> {
  const sources = called.map((facts): ErrorSource => {
    const thrown = facts.exceptions.types.items.map(({ type, origins }) => ({
      type,
      origins: origins.filter((origin) => startsHere(origin, facts)),
    }))
    const errorsOf = ({ origins }: { origins: Origin[] }): number => sumOf(origins, ({ errors }) => errors)
    const { items, total } = rankBy(thrown, errorsOf)
    const origins = rankBy(
      items.flatMap((each) => each.origins),
      ({ errors }) => errors,
    ).items
    return { facts, errors: total, types: items.map(({ type }) => type), origins }
  })
  return rankBy(sources, ({ errors }) => errors)
}

/** What an `await`, a callback or a getter passed on may have started in another target, and is left out. */
function startsHere({ kind, callee }: Origin, { calls }: TargetFacts): boolean {
  if (kind !== 'callee') return kind === 'throw'
  const parties = calls.callees.items.filter(({ name }) => name === callee)
  return (
    parties.length > 0 &&
    parties.every((party) => (party.kind === 'builtin' || party.kind === 'library') && !runsCallbacks(party))
  )
}
