import MagicString from 'magic-string'
import type { Span } from '../targets/ast.ts'
import type { SourceFile } from '../targets/source-file.ts'
import { resolveAnchors } from './anchors.ts'
import type { EditedCode } from './anchors.ts'

/** Wraps around one span, outermost first: for a function, a loop's trip, a statement, an expression's role, itself. */
const LAYERS = { shell: 0, trip: 1, statement: 2, role: 3, own: 4 }

export type Layer = keyof typeof LAYERS

interface Wrap extends Span {
  prefix: string
  suffix: string
  layer: number
}

/** Collects edits in any order, and nests them as the syntax does. */
export class Edits {
  readonly #source: SourceFile
  readonly #wraps: Wrap[] = []
  readonly #replacements: (Span & { text: string })[] = []
  readonly #endings: { end: number; text: string }[] = []
  readonly #starts = new Set<number>()
  readonly #ends = new Set<number>()

  constructor(source: SourceFile) {
    this.#source = source
  }

  wrap({ start, end }: Span, layer: Layer, prefix: string, suffix: string): void {
    this.#wraps.push({ start, end, prefix, suffix, layer: LAYERS[layer] })
    if (LAYERS[layer] < LAYERS.role) return
    this.#starts.add(start)
    this.#ends.add(end)
  }

  replace({ start, end }: Span, text: string): void {
    this.#replacements.push({ start, end, text })
  }

  /** Adds text after a span and all of its wraps. */
  appendTo({ end }: Span, text: string): void {
    this.#endings.push({ end, text })
  }

  wrapsExpressionFrom(offset: number): boolean {
    return this.#starts.has(offset)
  }

  wrapsExpressionUpTo(offset: number): boolean {
    return this.#ends.has(offset)
  }

  apply(): EditedCode {
    const code = new MagicString(this.#source.text)
    for (const { start, end, text } of this.#replacements) code.update(start, end, text)
    const open: Wrap[] = []
    const closeUntil = (next?: Wrap): void => {
      for (let last = open.at(-1); last && !(next && encloses(last, next)); last = open.at(-1)) {
        code.appendLeft(last.end, open.pop()!.suffix)
      }
    }
    for (const wrap of this.#wraps.toSorted((a, b) => a.start - b.start || b.end - a.end || a.layer - b.layer)) {
      closeUntil(wrap)
      code.appendLeft(wrap.start, wrap.prefix)
      open.push(wrap)
    }
    closeUntil()
    for (const { end, text } of this.#endings) code.appendLeft(end, text)
    return resolveAnchors(code, this.#source)
  }
}

function encloses(outer: Span, inner: Span): boolean {
  return inner.start < outer.end || (outer.start === outer.end && inner.end === outer.end)
}
