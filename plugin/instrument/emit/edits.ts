import MagicString from 'magic-string'
import type { Span } from '../../targets/ast.ts'
import type { CompiledFile } from '../locate/compiled-file.ts'
import { resolveAnchors } from './anchors.ts'
import type { EditedCode } from './anchors.ts'

/**
 * Wraps around one span, outermost first. Around statements: for a label, a whole body, a loop's trip, a line's counter
 * and the statement itself. Around expressions: for a whole header, the expression's role, its counter and itself.
 */
const LAYERS = { label: 0, shell: 1, trip: 2, line: 3, statement: 4, header: 5, role: 6, count: 7, own: 8 }

export type Layer = keyof typeof LAYERS

interface Wrap extends Span {
  prefix: string
  suffix: string
  layer: number
}

/** Collects edits in any order, and nests them as the syntax does. */
export class Edits {
  readonly #compiled: CompiledFile
  readonly #wraps: Wrap[] = []
  readonly #replacements: (Span & { text: string })[] = []
  readonly #starts = new Set<number>()
  readonly #ends = new Set<number>()

  constructor(compiled: CompiledFile) {
    this.#compiled = compiled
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

  wrapsExpressionFrom(offset: number): boolean {
    return this.#starts.has(offset)
  }

  wrapsExpressionUpTo(offset: number): boolean {
    return this.#ends.has(offset)
  }

  apply(): EditedCode {
    const code = new MagicString(this.#compiled.text)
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
    return resolveAnchors(code, this.#compiled)
  }
}

function encloses(outer: Span, inner: Span): boolean {
  return inner.start < outer.end || (outer.start === outer.end && inner.end === outer.end)
}
