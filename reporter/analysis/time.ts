import type { Target, Time } from '../profile/model.ts'
import type { Party } from './calls.ts'
import { rankBy, type Ranking, sumOf } from './ranking.ts'

const MOST_BARS = 24

/** A sample is shaky when the calls outside it could add more than this share to the total. */
const SHAKY_MARGIN = 0.5

export interface TimeFacts {
  /** `shaky` is a sample that a rare slow call could upset. `unmeasurable` is below the noise of the clock. */
  certainty: 'measured' | 'sampled' | 'shaky' | 'unmeasurable'
  /** Only some of the calls were timed. */
  sampled: boolean
  /** The calls outside the sample could add much to the total. */
  mayHideTime: boolean
  /** How many digits of the total and its parts mean anything. */
  digits: 1 | 2
  /** Those whose time stands clear of the noise. */
  costliest: Ranking<Party>
  calleesMs: number
  /** Absent where calls that short cannot be told from the clock's own cost. */
  medianMs?: number
  /** Nineteen in twenty calls took no longer. Absent where there were too few to tell. */
  slowMs?: number
  slowestMs?: number
  /** `dominates`: one of many calls took over a third of the time. `exceeds`: it alone took longer than the estimated total. */
  outlier?: 'dominates' | 'exceeds'
  /** Without holes, from the fastest call to the slowest. */
  bars: { upToMs: number; calls: number }[]
}

export function analyseTime({ time, calls, recursion }: Target, callees: Party[]): TimeFacts {
  const certainty = certaintyOf(time, calls)
  const outlier = outlierOf(time, calls, recursion.depths[0] ?? 0)
  const noisePerCall = time.noiseMs / Math.max(1, calls)
  const measurable = (ms: number | undefined): number | undefined => (ms && ms > noisePerCall ? ms : undefined)
  const histogram = time.histogram.filter((each) => each.calls > 0).sort((a, b) => a.bucket - b.bucket)
  const quantile = (share: number): number | undefined => {
    const ms = quantileMs(histogram, share)
    return measurable(ms && Math.min(ms, time.slowestMs))
  }
  return {
    certainty,
    sampled: time.timedCalls < calls,
    mayHideTime: mayHideTime(time, calls),
    digits: mayHideTime(time, calls) || outlier === 'exceeds' || time.noiseMs > time.totalMs / 10 ? 1 : 2,
    costliest: rankBy(callees, ({ timeMs }) => (timeMs > time.noiseMs ? timeMs : 0)),
    calleesMs: sumOf(callees, ({ timeMs }) => timeMs),
    medianMs: quantile(0.5),
    slowMs: time.timedCalls >= 40 ? quantile(0.95) : undefined,
    slowestMs: measurable(time.slowestMs),
    outlier,
    bars: bars(histogram),
  }
}

function certaintyOf(time: Time, calls: number): TimeFacts['certainty'] {
  if (time.totalMs <= time.noiseMs) return 'unmeasurable'
  if (time.timedCalls >= calls) return 'measured'
  return mayHideTime(time, calls) ? 'shaky' : 'sampled'
}

function mayHideTime(time: Time, calls: number): boolean {
  return (time.timedCalls < calls || time.splitEstimated === true) && time.atMostMs > time.totalMs * (1 + SHAKY_MARGIN)
}

/** An outermost call holds all those nested in it, so only among many outermost ones can one stand out. */
function outlierOf(time: Time, calls: number, outermostCalls: number): TimeFacts['outlier'] {
  if (time.waitingMs > 0) return undefined
  if (time.timedCalls < calls && time.slowestMs > time.totalMs) return 'exceeds'
  return outermostCalls >= 20 && time.slowestMs > time.totalMs / 3 ? 'dominates' : undefined
}

function bucketEndMs(bucket: number): number {
  return 2 ** (bucket / 4) / 1e6
}

/** The middle of the bucket that holds the quantile: within 9% of any time in it. */
function quantileMs(histogram: Time['histogram'], share: number): number | undefined {
  let remaining = share * sumOf(histogram, ({ calls }) => calls)
  const found = histogram.find(({ calls }) => (remaining -= calls) <= 0)
  return found && bucketEndMs(found.bucket - 0.5)
}

function bars(histogram: Time['histogram']): TimeFacts['bars'] {
  if (histogram.length === 0) return []
  const first = histogram[0].bucket
  const span = histogram[histogram.length - 1].bucket - first + 1
  const width = Math.ceil(span / MOST_BARS)
  const joined = Array.from({ length: Math.ceil(span / width) }, (_, index) => ({
    upToMs: bucketEndMs(first + (index + 1) * width - 1),
    calls: 0,
  }))
  for (const { bucket, calls } of histogram) joined[Math.floor((bucket - first) / width)].calls += calls
  return joined
}
