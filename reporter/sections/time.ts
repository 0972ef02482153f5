import type { TargetFacts } from '../analysis/facts.ts'
import { sumOf } from '../analysis/ranking.ts'
import { barChart, choose, given, paragraph, type Phrase, say, section, stop, when, words } from '../framework/index.ts'
import type { Target } from '../profile/model.ts'
import { opensTable, share } from './phrases/charts.ts'
import { mention, mentionInTable, ownName } from './phrases/mentions.ts'
import { counted, digits, duration, roughPercent } from './wording.ts'

/** With as many digits as mean something, and a word of doubt where one is due. */
export function totalTime({ target, time }: TargetFacts): string {
  const doubt = time.digits === 1 ? 'roughly ' : time.certainty === 'sampled' ? 'about ' : ''
  return doubt + duration(target.time.totalMs, time.digits)
}

/** A part of the total. One that is known to one digit is told as a share alone: rough times would not add up. */
export function timeShare(ms: number, facts: TargetFacts, text: string = duration(ms)): Phrase {
  const { totalMs } = facts.target.time
  if (isRough(ms, facts)) return roughPercent(ms, totalMs)
  return share({ value: ms, total: totalMs, text, color: 'yellow', caption: `${duration(ms)} of ${duration(totalMs)}` })
}

function isRough(ms: number, { target, time }: TargetFacts): boolean {
  return time.digits === 1 || target.time.splitEstimated === true || target.time.noiseMs > ms / 10
}

/** What the own time leaves of the total. It has no figure of its own, which rounding could set against the others. */
function theRest(facts: TargetFacts): Phrase {
  const { calleesMs } = facts.time
  const isKnown = !isRough(calleesMs, facts) && !isRough(facts.target.time.selfMs, facts)
  return isKnown ? timeShare(calleesMs, facts, 'the rest') : 'the rest'
}

/** A sample that shows no time does not show that there was none. A part of a call can be sampled where whole calls are not. */
export function tooShort({ time, target }: TargetFacts, isPart: boolean = true): string {
  return time.sampled || (isPart && target.time.splitEstimated)
    ? 'too short to show in the sample'
    : 'too short to measure'
}

const ranFor = (facts: TargetFacts): Phrase =>
  words`${ownName(facts)} ran for ${totalTime(facts)} in all${facts.calls.recursive > 0 && ', with recursion counted once'}.`

const sample = ({ target }: TargetFacts): string =>
  `That is an estimate from timing ${digits(target.time.timedCalls)} of its ${counted(target.calls, 'call')}`

/** How less than a millisecond was divided up helps nobody. */
const isTrifling = ({ time }: Target): boolean => Math.max(time.totalMs, time.slowestMs) < 1

function calleeTable(facts: TargetFacts): Phrase {
  const { length } = facts.calls.callees.items
  const text = `its ${counted(length, 'callee')}`
  const items = facts.time.costliest.items.filter(({ timeMs }) => timeMs >= facts.target.time.totalMs / 100)
  if (items.length < 2) return text
  return opensTable(text, items.length < length ? 'Time in the Costliest Callees' : 'Time in Callees', 'yellow', {
    columns: ['Name', 'Time'],
    items,
    row: (callee) => [mentionInTable(callee, facts), timeShare(callee.timeMs, facts)],
  })
}

const running = paragraph<TargetFacts>('running time', [
  choose('certainty', ({ target, time }) => (target.time.timedCalls === 0 ? 'not timed' : time.certainty), {
    'not timed': stop,
    unmeasurable: [
      when(
        'sampled',
        ({ time }) => time.sampled,
        say(
          (facts) =>
            words`Only ${digits(facts.target.time.timedCalls)} of the ${digits(facts.target.calls)} calls to
              ${ownName(facts)} ${facts.target.time.timedCalls === 1 ? 'was' : 'were'} timed, and that sample shows
              no time clear of the clock's noise. A rare slow call could have been missed, but the total was at most
              ${duration(facts.target.time.atMostMs)}.`,
        ),
        say((facts) => words`The time that ${ownName(facts)} ran for was ${tooShort(facts, false)}.`),
      ),
      stop,
    ],
    measured: say(ranFor),
    sampled: say((facts) => words`${ranFor(facts)} ${sample(facts)}.`),
    shaky: say(
      (facts) =>
        words`${ranFor(facts)} ${sample(facts)}, and a rare slow call could have been missed: the total could be as
          much as ${duration(facts.target.time.atMostMs)}.`,
    ),
  }),
  choose(
    'time in callees',
    ({ calls, time, target }) => {
      if (calls.callees.total === 0) return 'no callees'
      if (isTrifling(target)) return 'not worth dividing'
      return time.calleesMs > target.time.noiseMs ? 'measurable' : 'too short'
    },
    {
      'no callees': stop,
      'not worth dividing': stop,
      'too short': [say((facts) => `The time in its callees was ${tooShort(facts)}.`), stop],
      measurable: [],
    },
  ),
  when(
    'own time measurable',
    ({ target }) => target.time.selfMs > target.time.noiseMs,
    say((facts) => {
      const it = facts.time.sampled ? 'Going by that sample, it' : 'It'
      return words`${it} spent ${timeShare(facts.target.time.selfMs, facts)} in its own code and ${theRest(facts)} in`
    }),
    say((facts) => `The time in its own code was ${tooShort(facts)}, and the rest went to`),
  ),
  when(
    'one callee',
    ({ calls }) => calls.callees.items.length === 1,
    say((facts) => words`${mention(facts.calls.callees.items[0], facts)}.`),
    [
      say((facts) => words`${calleeTable(facts)}.`),
      choose(
        'costliest',
        ({ time, target }) => {
          const [first, second] = time.costliest.items
          if (!first) return 'none stands out'
          return second && first.timeMs - second.timeMs <= target.time.noiseMs ? 'too close' : 'one'
        },
        {
          one: say((facts) => {
            const [callee] = facts.time.costliest.items
            return words`The costliest was ${mention(callee, facts)}, at ${timeShare(callee.timeMs, facts)}.`
          }),
          'too close': say((facts) => {
            const [first, second] = facts.time.costliest.items
            return words`The costliest was ${mention(first, facts)}, at ${timeShare(first.timeMs, facts)}, in a tie
              with ${mention(second, facts)} as far as the clock can tell.`
          }),
          'none stands out': [],
        },
      ),
    ],
  ),
])

const paced = paragraph<TargetFacts>('time within calls', [
  when(
    'split estimated',
    ({ target: { time } }) => time.splitEstimated === true && time.atMostMs >= 1,
    say(({ target: { time }, time: { sampled, mayHideTime } }) => {
      const bound = mayHideTime && !sampled ? ` The total could be as much as ${duration(time.atMostMs)}.` : ''
      return `Some of its callees, callbacks or pauses came too quickly to time each one, so how its time divides is an estimate from a sample.${bound}`
    }),
  ),
])

const waited = ({ target }: TargetFacts): boolean => target.time.waitingMs > target.time.noiseMs

const waiting = paragraph<TargetFacts>('waiting time', [
  when(
    'waited',
    waited,
    say(({ target: { time, calls } }) => {
      const wait = `${time.timedCalls < calls ? 'about ' : ''}${duration(time.waitingMs)}`
      const addedUp = calls > 1 ? ', added up over calls that may have overlapped' : ''
      return `Apart from running, it spent ${wait} waiting${addedUp}.`
    }),
  ),
])

/** Fewer calls make a few lone bars, and no shape. */
const FEWEST_FOR_HISTOGRAM = 20

function histogram({ time, target }: TargetFacts, text: string): Phrase {
  if (time.bars.length < 2 || target.time.timedCalls < FEWEST_FOR_HISTOGRAM) return text
  const inBars = sumOf(time.bars, ({ calls }) => calls)
  // A timed call stands for others too, so the bars of a sample count nothing, and are shown as shares.
  const height = (calls: number): number => (time.sampled ? Number(((100 * calls) / inBars).toPrecision(2)) : calls)
  const basis = time.sampled ? `, Estimated from ${digits(target.time.timedCalls)} Timed Calls` : ''
  return barChart({
    text,
    title: `Call Duration Histogram${basis}`,
    bars: time.bars.map(({ upToMs, calls }) => ({ category: duration(upToMs), value: height(calls) })),
    colors: ['yellow', 'yellow'],
    categoryLabel: 'Up to',
    valueLabel: time.sampled ? '% of calls' : inBars < target.calls ? 'Calls that ended' : 'Calls',
  })
}

function fromEntryToExit({ target, calls }: TargetFacts): string {
  const included = [calls.recursive > 0 && 'nested calls', target.time.waitingMs > 0 && 'waiting'].filter(Boolean)
  return included.length > 0 ? `, ${included.join(' and ')} included,` : ''
}

/** Fewer calls have no median worth the name. */
const FEWEST_FOR_MEDIAN = 5

function median(facts: TargetFacts): Phrase {
  const { medianMs } = facts.time
  const took = medianMs
    ? ['took ', histogram(facts, `about ${duration(medianMs)}`), facts.time.sampled && ', going by the sample']
    : ['was ', histogram(facts, tooShort(facts, false))]
  return words`The median call${fromEntryToExit(facts)} ${took}.`
}

function slowest({ target: { time, calls } }: TargetFacts, noun: string = ''): string {
  return `slowest${noun}${time.timedCalls < calls ? ' that was timed' : ''} took ${duration(time.slowestMs)}`
}

const perCall = paragraph<TargetFacts>('time per call', [
  choose(
    'timed calls',
    (facts) => {
      const { timedCalls } = facts.target.time
      const tookTime = facts.time.certainty !== 'unmeasurable' || waited(facts)
      if (!tookTime || isTrifling(facts.target) || !facts.time.slowestMs || timedCalls < 2) return 'nothing to compare'
      return timedCalls < FEWEST_FOR_MEDIAN ? 'few' : 'many'
    },
    {
      'nothing to compare': stop,
      few: [say((facts) => `The ${slowest(facts, ' call')}${fromEntryToExit(facts).replace(/,$/, '')}.`), stop],
      many: say(median),
    },
  ),
  given(
    'slow calls stand out',
    ({ time: { slowMs, medianMs = 0 } }: TargetFacts) => (slowMs && slowMs > 1.5 * medianMs ? slowMs : undefined),
    say((slowMs) => `One call in 20 took about ${duration(slowMs)} or more, and the`),
    say('The'),
  ),
  say((facts) => `${slowest(facts)}.`),
  choose('outlier', ({ time }) => time.outlier ?? 'none', {
    none: [],
    dominates: say(({ target: { time }, time: { sampled } }) => {
      const part = time.slowestMs > time.totalMs / 2 ? 'most' : 'over a third'
      return `That one call is ${part} of the ${sampled ? 'estimated ' : ''}total, which a cold start or a pause of the machine can also cause.`
    }),
    exceeds: say('That alone is more than the estimated total, which is therefore likely to be too low.'),
  }),
])

export const time = section('Time', [running, paced, waiting, perCall])
