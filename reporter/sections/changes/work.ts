// How much a function did on each side, one sentence a graph.
import { throwShifts } from '../../analysis/changes/difference.ts'
import type { Shift } from '../../analysis/changes/shifts.ts'
import { outgoingDiffers, type Workload } from '../../analysis/changes/workload.ts'
import { choose, paragraph, type Phrase, say, when, words } from '../../framework/index.ts'
import { onBothSides, type Sides } from '../../analysis/changes/sides.ts'
import { aFew } from '../phrases/mentions.ts'
import { counted, digits, times } from '../wording.ts'
import { average, insteadOf, keptInStep, named, ratio, withBars } from './phrases.ts'

type Work = Sides<Workload>
type Measure = 'calls' | 'recursive' | 'deepest' | 'outgoing'

const counts = (work: Work, measure: Measure): Sides<number> => onBothSides(work, (side) => side[measure])
const calledOnBoth = ({ base, head }: Work): boolean => base.calls > 0 && head.calls > 0

function trend({ base, head }: Sides<number>): 'same' | 'started' | 'stopped' | 'moved' {
  if (base === head) return 'same'
  return base === 0 ? 'started' : head === 0 ? 'stopped' : 'moved'
}

const callsChange = paragraph<Work>('change in calls', [
  choose('calls', (work) => trend(counts(work, 'calls')), {
    same: [],
    started: say(({ head }) => `It was called ${times(head.calls)}, and never before.`),
    stopped: say(({ base }) => `It is no longer called, where before it was called ${times(base.calls)}.`),
    moved: say((work) => {
      const calls = counts(work, 'calls')
      const text = `${counted(calls.head, 'call')} ${insteadOf(calls.base)}`
      return words`It received ${withBars(text, 'Calls', 'blue', calls)}, ${ratio(calls)}.`
    }),
  }),
])

function outgoingBars(work: Work): Phrase {
  const outgoing = counts(work, 'outgoing')
  return withBars(`${counted(outgoing.head, 'call')} ${insteadOf(outgoing.base)}`, 'Calls made', 'green', outgoing)
}

const outgoingChange = paragraph<Work>('change in work per call', [
  choose(
    'calls made',
    (work) => {
      const { base, head } = work
      if (!calledOnBoth(work) || !outgoingDiffers(work)) return 'same'
      const made = trend(counts(work, 'outgoing'))
      if (made !== 'moved' || base.calls === head.calls) return made
      return keptInStep(counts(work, 'outgoing'), counts(work, 'calls')) ? 'in step with its calls' : 'per call'
    },
    {
      same: [],
      started: say((work) => words`It made ${outgoingBars(work)}.`),
      stopped: say((work) => words`It made ${outgoingBars(work)}.`),
      moved: say((work) => words`It made ${outgoingBars(work)}, ${ratio(counts(work, 'outgoing'))}.`),
      'in step with its calls': say((work) => {
        const { base, head } = onBothSides(work, ({ outgoing, calls }) => average(outgoing, calls))
        return `The calls that it made kept ${base === head ? '' : 'nearly '}in step, at ${head} per call.`
      }),
      'per call': say(
        (
          work,
        ) => words`It made ${outgoingBars(work)}: ${average(work.head.outgoing, work.head.calls)} per call instead of
          ${average(work.base.outgoing, work.base.calls)}.`,
      ),
    },
  ),
])

const depthChange = paragraph<Work>('change in depth', [
  choose('depth', (work) => (calledOnBoth(work) ? trend(counts(work, 'deepest')) : 'same'), {
    same: when(
      'only the share of recursive calls',
      ({ base, head }) => base.calls === head.calls && base.recursive !== head.recursive,
      say(({ base, head }) => `It made ${counted(head.recursive, 'recursive call')} ${insteadOf(base.recursive)}.`),
    ),
    started: say(({ head }) => `It now recurses, ${counted(head.deepest, 'level')} deep.`),
    stopped: say('It no longer recurses.'),
    moved: say((work) => {
      const depth = counts(work, 'deepest')
      const text = `${counted(depth.head, 'level')} deep ${insteadOf(depth.base)}`
      return words`It recursed ${withBars(text, 'Deepest level', 'red', depth)}.`
    }),
  }),
])

function throwsThat(work: Work, kind: ReturnType<typeof trend>): Shift[] {
  return work.head.calls > 0 ? throwShifts(work).filter((shift) => trend(shift) === kind) : []
}

const throwsChange = paragraph<Work>(
  'change in exceptions',
  Object.entries({
    started: (shifts: Shift[]) =>
      words`It now throws ${aFew(shifts, (shift) => words`${named(shift)} (${counted(shift.head, 'call')})`)}.`,
    stopped: (shifts: Shift[]) => words`It no longer throws ${aFew(shifts, (shift) => named(shift))}.`,
    moved: (shifts: Shift[]) =>
      words`It threw ${aFew(shifts, (shift) => words`${named(shift)} in ${counted(shift.head, 'call')} instead of ${digits(shift.base)}`)}.`,
  }).map(([kind, sentence]) => {
    const pick = (work: Work): Shift[] => throwsThat(work, kind as ReturnType<typeof trend>)
    return when<Work>(
      kind,
      (work) => pick(work).length > 0,
      say((work) => sentence(pick(work))),
    )
  }),
)

export const workChanges = [callsChange, outgoingChange, depthChange, throwsChange]
