// What a type, read as text, already says of a value.
import type { Variable } from '../profile/model.ts'

/** The members of the declared union, or nothing where the declaration allows any value. */
export function declaredAlternatives({ declaredType, role }: Variable): string[] | undefined {
  if (declaredType === undefined) return undefined
  const type = role === 'result' ? declaredType.replace(/^Promise<(.*)>$/s, '$1') : declaredType
  if (role === 'result' && /^asserts\s/.test(type)) return ['void']
  if (role === 'result' && /^[\w$]+\s+is\s/.test(type)) return ['boolean']
  const alternatives = ['']
  let nesting = 0
  for (const token of type.match(/=>|[^]/g) ?? []) {
    if (token === '=>' && nesting === 0) return [type]
    if ('<([{'.includes(token)) nesting++
    if ('>)]}'.includes(token)) nesting--
    if (token === '|' && nesting === 0) alternatives.push('')
    else alternatives[alternatives.length - 1] += token
  }
  const members = alternatives.map((each) => each.trim()).filter(Boolean)
  return members.includes('any') || members.includes('unknown') ? undefined : members
}

/** Members of a union of literals share a type. Where objects or functions were seen, so do all the named types. */
export function typeOfDeclared(member: string, seen: string): string {
  if (/^['"`]/.test(member)) return 'string'
  if (/^-?\d/.test(member)) return 'number'
  if (member.startsWith('(') && member.includes('=>')) return 'function'
  const isPrimitive = /^(?:string|number|boolean|bigint|symbol|true|false|void)$/.test(member)
  return !isPrimitive && (seen === 'object' || seen === 'function') ? seen : member
}

/** A type that held only arrays is all but surely an alias of one, as `Parameters<F>` is. */
export function declaresClass(member: string, name: string): boolean {
  return (name === 'Array' && !member.startsWith('Iterable')) || member.includes(name)
}
