import type { Profile } from '../../profile/model.ts'
import type { Sides } from '../../profile/pairing.ts'
import { type FunctionLocation, placeOf } from './place.ts'

export interface NewlyCovered extends FunctionLocation {
  /** No test of the base called it. Its branches are then left out. */
  isFirstCall: boolean
  branches: { line: number; text: string; outcome: string }[]
}

/** What the head's tests run and the base's do not. Both profiles are of the same source. */
export function newlyCovered({ base, head }: Sides<Profile>): NewlyCovered[] {
  const before = new Map(base.targets.map((target) => [target.id, target]))
  const infos = new Map(head.functions.map((info) => [info.id, info]))
  return head.targets.flatMap((target) => {
    const old = before.get(target.id)
    if (target.calls === 0 || (target.notRecorded ?? old?.notRecorded)) return []
    const branches = target.paths.branches.flatMap(({ kind, line, text, outcomes }, branch) =>
      outcomes.flatMap(({ label, count }, outcome) => {
        const was = old?.paths.branches[branch]?.outcomes[outcome]
        return kind !== 'loop' && count > 0 && was?.exact && was.count === 0 ? { line, text, outcome: label } : []
      }),
    )
    const isFirstCall = !old?.calls
    if (!isFirstCall && branches.length === 0) return []
    return { ...placeOf(infos.get(target.id)!, target), isFirstCall, branches: isFirstCall ? [] : branches }
  })
}
