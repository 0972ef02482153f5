// The engine quotes source in some errors: "service.start is not a function". In edited code it quotes our token
// `(17, __cer_f0)` instead, and the first `catch` that the error meets, always one of ours, puts the original back.
import { host } from '../host.ts'
import { append, defineProperty, exec, slice, textOfFunction } from '../../../common/intrinsics.ts'
import { canPeekAtThrown, ownValue } from '../peek.ts'
import type { SiteTable } from '../../protocol/table.ts'

const TOKEN = /\((\d+) , __cer_\w+(?:\.pass\(\.\.\.\))?\)(?:\.call|\.after)?|__cer_q(\d+)/
const HEADER = /^(\w+: ).*__cer_.*/
const IMPORT = /«(\d+)( called)?»/
const LAST_LIST = /\[([^[\]]*)][^[]*$/
const LIST_ITEM = /\s*([^,\s]+)\s*,?/

export class Messages {
  readonly #sites: SiteTable[]
  readonly #importNames: string[]
  /** `() => [a, b]` over the imports, never called: its text shows how Vite spells them. */
  readonly #importList: unknown

  constructor(sites: SiteTable[], importNames: string[], importList: unknown) {
    this.#sites = sites
    this.#importNames = importNames
    this.#importList = importList
  }

  restore(error: unknown): void {
    if (!canPeekAtThrown(error)) return
    const message = ownValue(error, 'message')
    const first = typeof message === 'string' && exec(TOKEN, message)
    if (!first) return
    const failedCall = `${first[0]} is not a function`
    const ending = slice(message, 0, failedCall.length) === failedCall && this.#siteOf(first)?.ending
    const restored = ending ? this.#quote(first) + ending : replace(message, TOKEN, (token) => this.#quote(token))
    defineProperty(error, 'message', { value: restored })
    // Node writes `stack` only when it is first read. In a browser that is safe: no user code has seen the error yet.
    if (host.isProxy !== undefined) return
    const engineError = error as Error
    const header = exec(HEADER, engineError.stack ?? '')
    if (header) engineError.stack = header[1] + restored + slice(header.input, header[0].length)
  }

  #siteOf(token: RegExpExecArray): SiteTable | undefined {
    return this.#sites[+(token[1] ?? token[2])]
  }

  #quote(token: RegExpExecArray): string {
    return replace(this.#siteOf(token)?.text ?? '', IMPORT, ({ 1: index, 2: isCalled }) => {
      const spelling = this.#spellings()[+index]
      return isCalled && spelling !== this.#importNames[+index] ? `(0 , ${spelling})` : spelling
    })
  }

  #spellings(): string[] {
    const spellings: string[] = []
    replace(exec(LAST_LIST, textOfFunction(this.#importList))?.[1] ?? '', LIST_ITEM, (item) => {
      append(spellings, item[1])
      return ''
    })
    return spellings
  }
}

function replace(text: string, pattern: RegExp, replacement: (match: RegExpExecArray) => string): string {
  const match = exec(pattern, text)
  if (match === null) return text
  const rest = slice(text, match.index + match[0].length)
  return slice(text, 0, match.index) + replacement(match) + replace(rest, pattern, replacement)
}
