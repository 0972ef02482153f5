import type { Breach } from '../../analysis/changes/budgets.ts'
import { choose, code, given, paragraph, say, type Step, words } from '../../framework/index.ts'
import { testName } from '../phrases/mentions.ts'
import { counted } from '../wording.ts'
import { average, insteadOf, named } from './phrases.ts'

type Of<Name extends Breach['budget']> = Extract<Breach, { budget: Name }>

/** The decision before it has settled which kind of breach this is. */
function sayOf<Name extends Breach['budget']>(sentence: (breach: Of<Name>) => string): Step<Breach> {
  return say((breach) => sentence(breach as Of<Name>))
}

export const brokenBudget = paragraph<Breach>('broken budget', [
  say((breach) => named(breach)),
  choose('budget', ({ budget }: Breach) => budget, {
    mustBeReached: say('was never called'),
    maxDepth: [
      sayOf<'maxDepth'>(
        ({ depth, atLeast }) => `recursed ${atLeast ? 'at least ' : ''}${counted(depth, 'level')} deep`,
      ),
      given(
        'in a test',
        (breach: Breach) => (breach as Of<'maxDepth'>).test,
        say((name) => `in ${testName({ name })}`),
      ),
    ],
    maxOutgoingPerCall: sayOf<'maxOutgoingPerCall'>(
      ({ outgoing, calls }) =>
        `made ${counted(outgoing, 'call')} in ${counted(calls, 'execution')}, or ${average(outgoing, calls)} per call`,
    ),
    maxGrowthPercent: sayOf<'maxGrowthPercent'>(
      ({ of, base, head }) =>
        `${of === 'calls' ? 'received' : 'made'} ${counted(head, 'call')} ${insteadOf(base)} on the same tests`,
    ),
  }),
  say((breach) => words`, but its budget is ${code(`${breach.budget}: ${'limit' in breach ? breach.limit : true}`)}.`),
])
