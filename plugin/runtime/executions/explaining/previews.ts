// Writes a value as one short line, much as source code would, and remembers the secrets that it comes across.
import { callWith, charCodeAt, replaceAll, SafeMap, slice, toJson } from '../../../../common/intrinsics.ts'
import { isSecretName, MASK } from '../../../../common/secret-names.ts'
import { type Contents, GETTER, type ValueReader } from '../value-reader.ts'

/** A preview takes on no further member once it is this long. */
const ROOM = 160
const LONGEST_STRING = 120
const LONGEST_NAME = 40
const DEEPEST = 3
/** More members are read than fit, since one of the others may be a secret that appears elsewhere too. */
const MOST_MEMBERS = 24
const MOST_SECRETS = 10_000
const LONGEST_SECRET = 4096
const MOST_NAMES = 10_000
/** Writing out a larger one takes more than linear time. */
const LARGEST_BIGINT = 10n ** 120n

const NativeDate = Date
// oxlint-disable typescript/unbound-method
const { toISOString } = Date.prototype
const { toString: textOfSymbol } = Symbol.prototype
// oxlint-enable typescript/unbound-method

export class Previews {
  readonly secrets = new SafeMap<string, true>()
  readonly #reader: ValueReader
  readonly #masks: boolean
  readonly #names = new SafeMap<string, boolean>()
  /** The objects that the one being written lies in. */
  readonly #outer: unknown[] = []
  #room = 0

  constructor(reader: ValueReader, masks: boolean) {
    this.#reader = reader
    this.#masks = masks
  }

  of(value: unknown, isSecret = false): string {
    this.#room = ROOM
    return this.#write(value, 0, isSecret)
  }

  /** For a value that was kept for a while. An object may have changed since, so it is left open. */
  ofOld(value: unknown, isSecret = false): string {
    return typeof value === 'object' && value !== null ? '…' : this.of(value, isSecret)
  }

  /** Whether what goes by this name, or follows it as in `set('cookie', …)`, is to be masked. */
  hides(name: unknown): boolean {
    if (!this.#masks || typeof name !== 'string' || name.length > LONGEST_NAME) return false
    let hides = this.#names.get(name)
    if (hides === undefined) {
      hides = isSecretName(name)
      if (this.#names.size < MOST_NAMES) this.#names.set(name, hides)
    }
    return hides
  }

  /** As `hides`, for a value that may be the name of the next one. A sentence that mentions a password is none. */
  labels(value: unknown): boolean {
    return this.hides(value) && isName(replaceAll(value as string, '-', '_'))
  }

  noteSecret(value: unknown): void {
    if (this.secrets.size >= MOST_SECRETS) return
    if (typeof value === 'string') this.secrets.set(escaped(slice(value, 0, LONGEST_SECRET)), true)
    else if (typeof value === 'number') this.secrets.set(`${value}`, true)
  }

  #write(value: unknown, depth: number, isSecret: boolean): string {
    if (typeof value === 'function' || (typeof value === 'object' && value !== null)) {
      return this.#writeObject(value, depth, isSecret)
    }
    // One character is a lexer's token, and no secret.
    const isMasked = isSecret && (typeof value === 'string' ? value.length > 1 : typeof value === 'number')
    if (isMasked) this.noteSecret(value)
    const text = isMasked ? (typeof value === 'string' ? `'${MASK}'` : MASK) : primitive(value)
    this.#room -= text.length
    return text
  }

  #writeObject(object: object, depth: number, isSecret: boolean): string {
    for (let level = 0; level < depth; level++) if (this.#outer[level] === object) return '[circular]'
    const contents = this.#reader.read(object, depth < DEEPEST && this.#room > 0 ? MOST_MEMBERS : 0)
    const { kind, size } = contents
    const name = cut(contents.name, LONGEST_NAME)
    this.#room -= name.length
    if (kind === 'function') return name ? `ƒ ${name}` : 'ƒ'
    if (kind === 'opaque') return name
    if (kind === 'atom') return this.#writeAtom(name, contents.primitive, isSecret)
    this.#outer[depth] = object
    const head = kind === 'error' ? `${name}(${this.#write(contents.primitive, depth, false)})` : name
    const members = this.#writeMembers(contents, depth + 1, isSecret)
    this.#outer[depth] = undefined
    if (kind === 'list') return name === 'Array' ? `[${members}]` : `${name} [${members}]`
    if (kind === 'error' && size === 0) return head
    const body = members === '' || members === '…' ? `{${members}}` : `{ ${members} }`
    return head === 'Object' ? body : `${head} ${body}`
  }

  #writeAtom(name: string, value: unknown, isSecret: boolean): string {
    if (name === 'RegExp') return cut(value as string, LONGEST_STRING)
    const isTime = name === 'Date' && value === value
    return `${name}(${this.#write(isTime ? callWith(toISOString, new NativeDate(value as number)) : value, 0, isSecret)})`
  }

  #writeMembers({ kind, name, keys, values, size }: Contents, depth: number, inSecret: boolean): string {
    if (inSecret && kind === 'list' && name !== 'Array' && size > 0) return MASK
    let text = ''
    let written = 0
    for (let index = 0; index < values.length; index++) {
      const isSecret = inSecret || (kind === 'list' ? index === 1 && this.labels(values[0]) : this.hides(keys[index]))
      if (this.#room <= 0) {
        if (isSecret) this.noteSecret(values[index])
        continue
      }
      const label = kind === 'list' || kind === 'set' ? '' : this.#writeKey(kind, keys[index], depth)
      text += (written++ > 0 ? ', ' : '') + label + this.#write(values[index], depth, isSecret)
      this.#room -= 2
    }
    if (written === size) return text
    if (written === 0) return '…'
    return kind === 'record' || kind === 'error' ? `${text}, …` : `${text}, … ${size - written} more`
  }

  #writeKey(kind: Contents['kind'], key: unknown, depth: number): string {
    if (kind === 'map') return `${this.#write(key, depth, false)} => `
    const text = isName(key as string) ? cut(key as string, LONGEST_NAME) : primitive(key)
    this.#room -= text.length
    return `${text}: `
  }
}

function primitive(value: unknown): string {
  switch (typeof value) {
    case 'string':
      return `'${escaped(cut(value, LONGEST_STRING))}'`
    case 'bigint':
      return value < LARGEST_BIGINT && value > -LARGEST_BIGINT ? `${value}n` : 'BigInt(…)'
    case 'symbol':
      return value === GETTER ? '[getter]' : cut(callWith(textOfSymbol, value) as string, LONGEST_NAME)
    default:
      return value === 0 && 1 / value < 0 ? '-0' : `${value as number}`
  }
}

/** As it stands between single quotes. It is a copy, so it keeps no longer string alive. */
function escaped(text: string): string {
  return replaceAll(replaceAll(slice(toJson(text), 1, -1), '\\"', '"'), "'", "\\'")
}

function cut(text: string, longest: number): string {
  return text.length > longest ? `${slice(text, 0, longest)}…` : text
}

/** Made of ASCII letters, digits, `_` and `$`. A pattern would change what the program finds in `RegExp.$1`. */
function isName(text: string): boolean {
  for (let index = 0; index < text.length; index++) {
    const code = charCodeAt(text, index)
    const letter = code | 32
    if (!((letter >= 97 && letter <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 36)) return false
  }
  return text !== ''
}
