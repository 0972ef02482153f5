// Gives an edited function the text that it has in a plain run. protocol/labels.ts says how that text gets here.
import { exec, indexOf, replace, SafeMap, slice, textOfFunction } from '../../common/intrinsics.ts'
import type { PlainCopy } from '../protocol/hooks.ts'
import { LABEL, MARKER, markers } from '../protocol/labels.ts'
import type { MarkedPart } from '../protocol/labels.ts'

/** A function's text also holds the labels of the functions in it. Its own has the lowest number. */
export function ownLabel(text: string): { module: string; label: number } | undefined {
  let own: ReturnType<typeof ownLabel>
  for (let match = exec(LABEL, text); match !== null; match = exec(LABEL, slice(match.input, match.index + 1))) {
    if (own === undefined || +match[2] < own.label) own = { module: match[1], label: +match[2] }
  }
  return own
}

export function textOfPart(plainCopy: PlainCopy, part: MarkedPart): string {
  const whole = textOfFunction(plainCopy)
  const { 0: start, 1: end } = markers(part)
  const from = indexOf(whole, start) + start.length
  const text = replace(slice(whole, from, indexOf(whole, end, from)), MARKER, () => '')
  // Vite ends a statement with a semicolon, and puts that before our marker.
  return slice(text, -1) === ';' ? slice(text, 0, -1) : text
}

export class PlainText {
  readonly #copies = new SafeMap<string, PlainCopy>()
  readonly #byEditedText = new SafeMap<string, string>()

  register(moduleKey: string, plainCopy: PlainCopy): void {
    this.#copies.set(moduleKey, plainCopy)
  }

  /** A proxy has the `name`, the `length` and the lack of a `prototype` of the method that it replaces. */
  answerToString(): void {
    // oxlint-disable-next-line typescript/unbound-method
    const native = Function.prototype.toString
    const apply = (_: unknown, fn: unknown): string => this.#restore(textOfFunction(fn === value ? native : fn))
    const value: unknown = new Proxy(native, Object.assign(Object.create(null) as object, { apply }))
    Reflect.defineProperty(Function.prototype, 'toString', { value })
  }

  #restore(text: string): string {
    const known = this.#byEditedText.get(text)
    if (known !== undefined) return known
    const own = ownLabel(text)
    const plainCopy = own && this.#copies.get(own.module)
    return plainCopy ? this.#byEditedText.obtain(text, () => textOfPart(plainCopy, own.label)) : text
  }
}
