// The engine quotes source in some errors: "service.start is not a function". In edited code it quotes our token
// `(17, __cer_f0)` instead, and the first `catch` that the error meets, always one of ours, puts the original back.
import { defineProperty, exec, replace, slice } from '../../../common/intrinsics.ts'
import type { Callee, MessageHooks, Pending, PlainCopy, Value } from '../../protocol/hooks.ts'
import { IMPORT_REFERENCE } from '../../protocol/labels.ts'
import { PROBES_VARIABLE, TOKEN_VARIABLE, VARIABLE_PREFIX } from '../../protocol/table.ts'
import type { SiteTable } from '../../protocol/table.ts'
import { host } from '../host.ts'
import { canPeekAtThrown, ownValue } from '../peek.ts'
import { textOfPart } from '../plain-text.ts'
import { aside } from '../timing/clock.ts'
import { connectionOf } from './connection.ts'

/** A token is a variable, or a hook's result, and may have a hook called on it. */
const TOKEN = new RegExp(
  `\\((\\d+) , ${VARIABLE_PREFIX}\\w+(?:\\.\\w+\\(\\.\\.\\.\\))?\\)(?:(?<=${PROBES_VARIABLE}\\))\\.\\w+)?|${TOKEN_VARIABLE}(\\d+)`,
)
const FIRST_LINE = new RegExp(`^(\\w+: ).*${VARIABLE_PREFIX}.*`)

const NativeTypeError = TypeError
// oxlint-disable-next-line typescript/unbound-method
const { captureStackTrace } = Error

export class Messages implements MessageHooks {
  readonly #sites: SiteTable[]
  readonly #plainCopy: PlainCopy

  constructor(sites: SiteTable[], plainCopy: PlainCopy) {
    this.#sites = sites
    this.#plainCopy = plainCopy
  }

  threw(error: Value, pending: Pending): void {
    // The callee may have failed before its body could take the mark.
    connectionOf(pending)?.unmark()
    aside(() => this.#restore(error))
  }

  /** For a header, which has no `catch`: a function that fails as calling what the site found would have. */
  failingCallee(site: SiteTable): Callee {
    const message = `${this.#quote(site)} is not a ${site.header === 'new' ? 'constructor' : 'function'}`
    function fail(): never {
      const error = new NativeTypeError(message)
      captureStackTrace(error, fail)
      throw error
    }
    return fail as unknown as Callee
  }

  #restore(error: unknown): void {
    if (!canPeekAtThrown(error)) return
    const message = ownValue(error, 'message')
    const first = typeof message === 'string' && exec(TOKEN, message)
    if (!first) return
    const failedCall = `${first[0]} is not a function`
    const ending = slice(message, 0, failedCall.length) === failedCall && this.#siteOf(first)?.ending
    const quote = (token: RegExpExecArray): string => this.#quote(this.#siteOf(token))
    const restored = ending ? quote(first) + ending : replace(message, TOKEN, quote)
    defineProperty(error, 'message', { value: restored })
    // Node writes `stack` only when it is first read. In a browser that is safe: no user code has seen the error yet.
    if (host.isProxy !== undefined) return
    const engineError = error as Error
    const line = exec(FIRST_LINE, engineError.stack ?? '')
    if (line) engineError.stack = line[1] + restored + slice(line.input, line[0].length)
  }

  #siteOf(token: RegExpExecArray): SiteTable | undefined {
    return this.#sites[+(token[1] ?? token[2])]
  }

  #quote(site: SiteTable | undefined): string {
    return replace(site?.text ?? '', IMPORT_REFERENCE, ({ 1: name, 2: isCalled }) => {
      const spelling = textOfPart(this.#plainCopy, name)
      return isCalled && spelling !== name ? `(0 , ${spelling})` : spelling
    })
  }
}
