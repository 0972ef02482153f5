import { createHash } from 'node:crypto'
import jsTokens from 'js-tokens'

export function hash(text: string, length = 16): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length)
}

/** A hash that comments, spacing and line ends leave alone. */
export function fingerprint(code: string): string {
  let tokens = ''
  for (const { type, value } of jsTokens(code.replaceAll('\r\n', '\n'))) {
    if (!/Comment|WhiteSpace|LineTerminator/.test(type)) tokens += `${value}\0`
  }
  return hash(tokens)
}
