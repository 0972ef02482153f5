import type { TargetFacts } from '../analysis/facts.ts'
import { barChart, choose, given, paragraph, type Phrase, say, section, stop, when, words } from '../framework/index.ts'
import { opensTable, share } from './phrases/charts.ts'
import { mention, mentionInTable, ownName } from './phrases/mentions.ts'
import { counted, digits, duration } from './wording.ts'

/** With as many digits as mean something, and a word of doubt where one is due. */
export function totalTime({ target, time }: TargetFacts): string {
  const doubt = time.digits === 1 ? 'roughly ' : time.certainty === 'sampled' ? 'about ' : ''
  return doubt + duration(target.time.totalMs, time.digits)
}

export function timeShare(ms: number, { target, time }: TargetFacts): Phrase {
  const { totalMs, noiseMs } = target.time
  const text = time.digits === 2 && noiseMs > ms / 10 ? `roughly ${duration(ms, 1)}` : duration(ms, time.digits)
  return share({
    value: ms,
    total: totalMs,
    text,
    color: 'yellow',
    caption: `${text} of ${duration(totalMs, time.digits)}`,
  })
}

const ranFor = (facts: TargetFacts): Phrase =>
  words`${ownName(facts)} ran for ${totalTime(facts)} in all${facts.calls.recursive > 0 && ', with recursion counted once'}.`

const sample = ({ target }: TargetFacts): string =>
  `That is an estimate from timing ${digits(target.time.timedCalls)} of its ${counted(target.calls, 'call')}`

function calleeTable(facts: TargetFacts): Phrase {
  return opensTable(`its ${counted(facts.calls.callees.items.length, 'callee')}`, 'Time in Callees', 'yellow', {
    columns: ['Name', 'Time'],
    items: facts.calls.callees.items.toSorted((a, b) => b.timeMs - a.timeMs),
    row: (callee) => [
      mentionInTable(callee, facts),
      callee.timeMs > facts.target.time.noiseMs ? timeShare(callee.timeMs, facts) : 'too short to measure',
    ],
  })
}

const running = paragraph<TargetFacts>('running time', [
  choose('certainty', ({ target, time }) => (target.time.timedCalls === 0 ? 'not timed' : time.certainty), {
    'not timed': stop,
    unmeasurable: [
      when(
        'sampled',
        ({ target }) => target.time.timedCalls < target.calls,
        say(
          (facts) =>
            words`Only ${digits(facts.target.time.timedCalls)} of the ${digits(facts.target.calls)} calls to
              ${ownName(facts)} ${facts.target.time.timedCalls === 1 ? 'was' : 'were'} timed, and that time was too
              short to measure. A rare slow call could have been missed, but the total was at most
              ${duration(facts.target.time.atMostMs)}.`,
        ),
        say((facts) => words`The time that ${ownName(facts)} ran for was too short to measure.`),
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
      return time.calleesMs > target.time.noiseMs ? 'measurable' : 'too short'
    },
    {
      'no callees': stop,
      'too short': [say('The time in its callees was too short to measure.'), stop],
      measurable: [],
    },
  ),
  when(
    'own time measurable',
    ({ target }) => target.time.selfMs > target.time.noiseMs,
    say((facts) => words`It spent ${timeShare(facts.target.time.selfMs, facts)} in its own code and`),
    say('The time in its own code was too short to measure, and it spent'),
  ),
  say((facts) => words`${timeShare(facts.time.calleesMs, facts)} in`),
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
  return barChart({
    text,
    title: 'Call Duration Histogram',
    bars: time.bars.map(({ upToMs, calls }) => ({ category: duration(upToMs), value: calls })),
    colors: ['yellow', 'yellow'],
    categoryLabel: 'Up to',
    valueLabel: 'Calls',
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
    ? ['took ', histogram(facts, `about ${duration(medianMs)}`)]
    : ['was ', histogram(facts, 'too short to measure')]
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
      if (!tookTime || !facts.time.slowestMs || timedCalls < 2) return 'nothing to compare'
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
    dominates: say(({ target: { time } }) => {
      const part = time.slowestMs > time.totalMs / 2 ? 'most' : 'over a third'
      return `That one call is ${part} of the total, which a cold start or a pause of the machine can also cause.`
    }),
    exceeds: say('That alone is more than the estimated total, which is therefore likely to be too low.'),
  }),
])

export const time = section('Time', [running, waiting, perCall])
