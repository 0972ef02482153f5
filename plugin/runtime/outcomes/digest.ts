// Boils a value down to a number, which is the same in another process just if the value is.
import { append, callWith, charCodeAt, exec, imul, min, SafeMap } from '../../../common/intrinsics.ts'
import type { Facet, Glimpse, OutcomeSettings } from '../../protocol/outcomes.ts'
import { type Contents, GETTER, type ValueReader } from '../executions/value-reader.ts'
import { isObject } from '../peek.ts'

const MOST_FACETS = 32
const CHARACTERS_PER_VALUE = 32

/** React and its kin note in these where an element was written and who rendered it. */
const BOOKKEEPING = /^(?:_owner|_?_source|_?_self|_debug[A-Z]\w*|__react\w+\$\w*)$/

// oxlint-disable-next-line typescript/unbound-method
const { replaceAll } = String.prototype
const textOf = String
const { is } = Object

export function mix(left: number, right: number): number {
  let mixed = imul(left ^ (left >>> 15), 0x85ebca6b) + right + 0x9e3779b9
  mixed = imul(mixed ^ (mixed >>> 16), 0xc2b2ae35)
  return mixed ^ (mixed >>> 13)
}

function hashText(text: string, length: number = text.length): number {
  let hash = text.length
  for (let index = 0; index < length; index++) hash = imul(hash ^ (hash >>> 15) ^ charCodeAt(text, index), 0x01000193)
  return hash
}

/** An object whose members are still to be read. */
interface Pending {
  contents: Contents
  /** The hash of the keys that lead to it. */
  place: number
  /** Its own facet, or that of the nearest object around it that has one. */
  facet: Facet | undefined
  isOwnFacet: boolean
}

/** Reads breadth first, so that a bound leaves out the deepest parts. The order of an object's keys does not count. */
export class Digester {
  /** Of the last digest: how many values it read, whether it met its bound, and whether an object hid something. */
  read = 0
  wasCut = false
  metHidden = false
  readonly #reader: ValueReader
  readonly #moved: OutcomeSettings['moved']
  #bound = 0
  #sum = 0
  #pending: Pending[] = []
  #places: SafeMap<object, number> | undefined

  constructor(reader: ValueReader, moved: OutcomeSettings['moved']) {
    this.#reader = reader
    this.#moved = moved
  }

  /** With `facets`, adds those of the outermost values to it, under `path`. */
  digest(value: unknown, bound: number, facets?: Facet[], path?: Facet['path']): number {
    this.read = 1
    this.#sum = 0
    this.wasCut = this.metHidden = false
    this.#bound = bound
    if (this.#places) this.#pending = []
    this.#places = undefined
    const lastFacet = (facets?.length ?? 0) + MOST_FACETS
    this.#add(value, 0, facets && addFacet(facets, path!), true)
    for (let next = 0; next < this.#pending.length; next++) {
      const { contents, place, facet, isOwnFacet } = this.#pending[next]
      for (let index = 0; index < contents.values.length; index++) {
        const isKeyed = contents.kind === 'record' || contents.kind === 'error'
        const key = isKeyed ? (contents.keys[index] as string) : index
        if (isKeyed && (key as string)[0] === '_' && exec(BOOKKEEPING, key as string)) continue
        const inner = mix(place, isKeyed ? hashText(this.#unmoved(key as string)) : index)
        if (contents.kind === 'map') this.#add(contents.keys[index], ~inner, facet, false)
        const hasRoom = isOwnFacet && facets!.length < lastFacet
        const own =
          hasRoom && (isKeyed || contents.kind === 'list') ? addFacet(facets!, extended(facet!.path, key)) : undefined
        this.#add(contents.values[index], inner, own ?? facet, own !== undefined)
      }
    }
    return this.#sum
  }

  #add(value: unknown, place: number, facet: Facet | undefined, isOwn: boolean): void {
    const glimpse = isOwn ? facet : undefined
    const hash = mix(
      place,
      isObject(value) ? this.#hashObject(value, place, facet, glimpse) : this.#hashPrimitive(value, glimpse),
    )
    this.#sum = (this.#sum + hash) | 0
    if (facet) facet.digest = (facet.digest + hash) | 0
  }

  #hashPrimitive(value: unknown, glimpse?: Glimpse): number {
    const kind = value === null ? 'null' : value === GETTER ? 'getter' : typeof value
    const text = typeof value === 'string' ? this.#unmoved(value) : is(value, -0) ? '-0' : textOf(value)
    if (glimpse) {
      glimpse.kind = kind
      glimpse.detail = kind === 'string' ? textOf(text.length) : kind === 'number' || kind === 'boolean' ? text : ''
    }
    const length = min(text.length, (this.#room() + 1) * CHARACTERS_PER_VALUE)
    this.read += (length / CHARACTERS_PER_VALUE) | 0
    this.wasCut ||= length < text.length
    return mix(hashText(kind), hashText(text, length))
  }

  #hashObject(object: object, place: number, facet: Facet | undefined, glimpse: Glimpse | undefined): number {
    if (glimpse) glimpse.kind = typeof object
    // An edit may rename a function, and what it does shows when it is called.
    if (typeof object === 'function') return 1
    const metAt = (this.#places ??= new SafeMap()).get(object)
    if (metAt !== undefined) return mix(2, metAt)
    this.#places.set(object, place)

    const room = this.#room()
    const contents = this.#reader.read(object, room, true)
    // Its members are paid for now, so that the objects in the queue cannot together pass the bound.
    this.read += contents.values.length
    this.wasCut ||= contents.values.length === room && contents.size > room
    this.metHidden ||= contents.kind === 'opaque' || contents.hides
    append(this.#pending, { contents, place, facet, isOwnFacet: glimpse !== undefined })
    if (glimpse) {
      glimpse.kind = contents.name === 'Array' ? 'array' : contents.kind === 'error' ? 'error' : 'object'
      glimpse.detail = contents.name === 'Array' ? textOf(contents.size) : contents.name
    }
    const size = contents.kind === 'record' || contents.kind === 'error' ? 0 : contents.size
    return mix(
      mix(hashText(contents.name), size),
      contents.primitive === undefined ? 0 : this.#hashPrimitive(contents.primitive),
    )
  }

  #room(): number {
    return this.read < this.#bound ? this.#bound - this.read : 0
  }

  #unmoved(text: string): string {
    return this.#moved ? (callWith(replaceAll, text, this.#moved[0], () => this.#moved![1]) as string) : text
  }
}

function addFacet(facets: Facet[], path: Facet['path']): Facet {
  const facet = { path, digest: 0, kind: '', detail: '' }
  append(facets, facet)
  return facet
}

function extended(path: Facet['path'], key: string | number): Facet['path'] {
  const longer: Facet['path'] = []
  for (let index = 0; index < path.length; index++) append(longer, path[index])
  append(longer, key)
  return longer
}
