import type { VariableHooks } from '../../protocol/hooks.ts'
import { host } from '../host.ts'
import { append, floor, increment, isArray, max, min, SafeMap, slice, toJson } from '../../../common/intrinsics.ts'
import { canPeek, classNameOf } from '../peek.ts'
import type { Range, VariableRecording } from '../../protocol/recording.ts'
import { publicRange } from '../../../common/scales.ts'

const MOST_CLASSES = 50
const MOST_SAMPLES = 5
const LONGEST_SAMPLE = 40

/** All that is kept of the values that one parameter or result took. */
export class Variable implements VariableHooks {
  private integers = 0
  private strings = 0
  private objects = 0
  private nulls = 0
  private undefineds = 0
  private trues = 0
  private falses = 0
  private functions = 0
  private fractions = 0
  private nans = 0
  private infinites = 0
  private bigints = 0
  private symbols = 0
  /** The range of the small integers so far. One within it only needs counting. */
  private lowest = 1
  private highest = 0
  private min = Infinity
  private max = -Infinity
  private shortest = Infinity
  private longest = -Infinity
  /** The first string, for as long as all are equal. */
  private onlyString: string | undefined = undefined
  private arrayLengths: Range | undefined = undefined
  private readonly classes = new SafeMap<string, number>()
  private readonly samples: string[] = []

  see(value: unknown): void {
    if (typeof value !== 'number' || value > this.highest || value < this.lowest || (value | 0) !== value)
      return this.seeOther(value)
    this.integers++
  }

  private seeOther(value: unknown): void {
    if (typeof value === 'object' && value !== null) this.objects++
    else this.seePrimitive(value)
  }

  private seePrimitive(value: unknown): void {
    if (typeof value === 'string') this.seeString(value)
    else if (typeof value === 'number') this.seeNumber(value)
    else if (value === undefined) this.undefineds++
    else if (value === null) this.nulls++
    else if (value === true) this.trues++
    else if (value === false) this.falses++
    else if (typeof value === 'function') this.functions++
    else if (typeof value === 'bigint') this.bigints++
    else this.symbols++
  }

  private seeNumber(value: number): void {
    if (value !== value) this.nans++
    else if (value === Infinity || value === -Infinity) this.infinites++
    else {
      if (floor(value) === value) this.integers++
      else this.fractions++
      if (value < this.min) this.min = value
      if (value > this.max) this.max = value
      if ((value | 0) !== value) return
      const isFirst = this.lowest > this.highest
      if (isFirst || value < this.lowest) this.lowest = value | 0
      if (isFirst || value > this.highest) this.highest = value | 0
    }
  }

  private seeString(value: string): void {
    if (this.strings++ === 0) this.onlyString = value
    else if (this.onlyString !== undefined && this.onlyString !== value) this.onlyString = undefined
    if (value.length < this.shortest) this.shortest = value.length
    if (value.length > this.longest) this.longest = value.length
  }

  /** The closer look, which is too dear for every call of a hot function. */
  inspect(value: unknown): void {
    if (typeof value !== 'object' || value === null) {
      if (host.keepsSamples) this.keepSample(value)
      return
    }
    if (host.isProxy === undefined) return
    const name = canPeek(value) ? classNameOf(value) : 'Proxy'
    if (this.classes.size < MOST_CLASSES || this.classes.has(name)) increment(this.classes, name)
    if (!canPeek(value) || !isArray(value)) return
    const lengths = (this.arrayLengths ??= { min: value.length, max: value.length })
    lengths.min = min(lengths.min, value.length)
    lengths.max = max(lengths.max, value.length)
  }

  private keepSample(value: unknown): void {
    if (this.samples.length >= MOST_SAMPLES) return
    if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'bigint') return
    const text = `${value}`
    const short = text.length > LONGEST_SAMPLE ? `${slice(text, 0, LONGEST_SAMPLE)}…` : text
    const literal = typeof value === 'string' ? toJson(short) : typeof value === 'bigint' ? `${short}n` : short
    for (let index = 0; index < this.samples.length; index++) if (this.samples[index] === literal) return
    append(this.samples, literal)
  }

  snapshot(): VariableRecording {
    const allKinds: VariableRecording['kinds'] = [
      { kind: 'undefined', count: this.undefineds },
      { kind: 'null', count: this.nulls },
      { kind: 'true', count: this.trues },
      { kind: 'false', count: this.falses },
      { kind: 'integer', count: this.integers },
      { kind: 'fraction', count: this.fractions },
      { kind: 'NaN', count: this.nans },
      { kind: 'infinite', count: this.infinites },
      { kind: 'string', count: this.strings },
      { kind: 'bigint', count: this.bigints },
      { kind: 'symbol', count: this.symbols },
      { kind: 'function', count: this.functions },
      { kind: 'object', count: this.objects },
    ]
    const kinds = allKinds.filter(({ count }) => count > 0)
    const isOneValue =
      this.undefineds + this.nulls + this.trues + this.falses > 0 ||
      this.min === this.max ||
      this.onlyString !== undefined
    return {
      kinds,
      numbers: this.min <= this.max ? publicRange(this.min, this.max, host.keepsSamples) : undefined,
      stringLengths: this.strings > 0 ? { min: this.shortest, max: this.longest } : undefined,
      constant: kinds.length === 1 && isOneValue,
      classes: [...this.classes].map(([name, count]) => ({ name, count })),
      arrayLengths: this.arrayLengths,
      samples: this.samples,
    }
  }
}
