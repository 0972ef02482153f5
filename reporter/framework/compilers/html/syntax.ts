import jsTokens from 'js-tokens'
import { text } from './scope.ts'

const keywords = new Set(
  `abstract as async await break case catch class const continue debugger declare default delete do else enum export
  extends finally for function if implements import in infer instanceof interface keyof let new of override private
  protected public readonly return satisfies static super switch this throw try typeof var void while with yield`.split(
    /\s+/,
  ),
)
const literals = new Set(['true', 'false', 'null', 'undefined', 'NaN', 'Infinity'])

function classOf(type: string, value: string, before: string): string | undefined {
  if (type.endsWith('Comment')) return 'comment'
  if (/String|Template|RegularExpression/.test(type)) return 'string'
  if (type === 'NumericLiteral') return 'literal'
  if (type === 'JSXIdentifier') return 'keyword'
  if (type !== 'IdentifierName' || before === '.' || before === '?.') return undefined
  if (keywords.has(value)) return 'keyword'
  return literals.has(value) ? 'literal' : undefined
}

/** The HTML of each line. A token that spans lines is closed and opened again. */
export function highlightLines(source: string, jsx: boolean): string[] {
  const lines = ['']
  let before = ''
  for (const { type, value } of jsx ? jsTokens(source, { jsx }) : jsTokens(source)) {
    const name = classOf(type, value, before)
    value.split('\n').forEach((piece, index) => {
      if (index > 0) lines.push('')
      lines[lines.length - 1] += name && piece ? `<span class="${name}">${text(piece)}</span>` : text(piece)
    })
    if (value.trim() !== '') before = value
  }
  return lines
}
