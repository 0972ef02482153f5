// A worker masks a value where it stands under a secret's name. This masks it wherever else it appears.
import { addTo } from '../../common/maps.ts'
import { isSecretName, MASK } from '../../common/secret-names.ts'

/** A shorter secret would be found in any text, so it is masked only where it is a whole string. */
const SHORTEST_PART = 4
/** A piece of a secret that is this long is no coincidence. */
const SHORTEST_PIECE = 8
const MOST_CHARACTERS_SEARCHED = 20_000

const STRING = /'((?:[^'\\\n]|\\.)*)'|"((?:[^"\\\n]|\\.)*)"/g
/** As in a query, a cookie header or JSON. */
const NAMED_IN_TEXT = /(?<![\w-])([\w-]{5,40})(?:=|": ?")([^\s&;,'"\\…•]+)/g

export function secretsOfEnvironment(environment: Record<string, string | undefined>): string[] {
  return Object.entries(environment).flatMap(([name, value = '']) =>
    isSecretName(name) && value.length >= SHORTEST_PIECE ? [value] : [],
  )
}

export class Mask {
  readonly #isOn: boolean
  readonly #secrets = new Set<string>()
  /** By their first characters. */
  readonly #longSecrets = new Map<string, string[]>()
  #joined = ''

  /** Without `secrets` it hides nothing. They are spelled as in a preview. */
  constructor(secrets: string[] | undefined) {
    this.#isOn = secrets !== undefined
    for (const secret of secrets ?? []) this.#add(secret)
  }

  /** Takes note of secrets that are named inside a text, such as `?token=…`. Show it every text before hiding any. */
  learnFrom(text: string): void {
    if (!this.#isOn || !(text.includes('=') || text.includes('":'))) return
    for (const [, name, value] of text.matchAll(NAMED_IN_TEXT)) if (isSecretName(name)) this.#add(value)
  }

  hide(text: string): string {
    if (this.#secrets.size === 0) return text
    if (this.#secrets.has(text) && text.length > 2) return MASK
    return this.#hideParts(text).replace(STRING, (literal, single?: string, double?: string) =>
      this.#isSecretString(single ?? double!) ? literal[0] + MASK + literal[0] : literal,
    )
  }

  /** In code, a word that happens to be a secret too is a name, so only strings are masked. */
  hideInSource(source: string): string {
    return this.#secrets.size === 0
      ? source
      : source.replace(/(['"`])(?:(?!\1)[^\\\n]|\\.)*\1/g, (text) => this.hide(text))
  }

  #add(spelled: string): void {
    const unescaped = spelled.replace(/\\(['\\nt])/g, (_, sign: string) => ({ n: '\n', t: '\t' })[sign] ?? sign)
    // Vitest prints it between double quotes, and a message may hold it as it is. A lexer's `(` token tells nothing.
    for (const secret of [spelled, unescaped, JSON.stringify(unescaped).slice(1, -1)]) {
      if (!/[\p{L}\d]/u.test(secret) || secret.length < 2 || this.#secrets.has(secret)) continue
      this.#secrets.add(secret)
      if (secret.length >= SHORTEST_PART) addTo(this.#longSecrets, secret.slice(0, SHORTEST_PART), secret)
      if (secret.length > SHORTEST_PIECE && this.#joined.length < MOST_CHARACTERS_SEARCHED)
        this.#joined += `\0${secret}`
    }
  }

  #isSecretString(text: string): boolean {
    return this.#secrets.has(text) || (text.length >= SHORTEST_PIECE && this.#joined.includes(text.replace(/…$/, '')))
  }

  #hideParts(text: string): string {
    let hidden = ''
    let from = 0
    for (let at = 0; at + SHORTEST_PART <= text.length; at++) {
      const secrets = this.#longSecrets.get(text.slice(at, at + SHORTEST_PART)) ?? []
      const length = secrets.reduce((longest, secret) => Math.max(longest, lengthAt(text, at, secret)), 0)
      if (length === 0) continue
      hidden += text.slice(from, at) + MASK
      from = at + length
      at = from - 1
    }
    return hidden + text.slice(from)
  }
}

/** How much of the text at an offset is the secret: all of it, or its start where the text was cut short. */
function lengthAt(text: string, at: number, secret: string): number {
  let length = 0
  while (length < secret.length && text[at + length] === secret[length]) length++
  return length === secret.length || text[at + length] === '…' || text.startsWith('...', at + length) ? length : 0
}
