// How a tested expression is best told: `!user` being false is `user` being truthy.

export interface Condition {
  /** The expression, without a `!` that covers all of it. */
  subject: string
  negated: boolean
  /** False where it may be any value, which is then only truthy or falsy. */
  isBoolean: boolean
}

const OPERAND = /^[\p{ID_Continue}$#?!.]*$/u
const COMPARISON = /[=!]=|(?<![<>=])[<>](?![<>])|\s(?:in|instanceof)\s|^!/
const PREDICATE =
  /(?:^|[.#])(?:(?:is|has|can|should)(?:[A-Z]\w*)?|test|includes|some|every|startsWith|endsWith)(?:\?\.)?$/

/** `booleans` are the names that are known to have held nothing else. */
export function readCondition(text: string, booleans: readonly string[] = []): Condition {
  const operand = withoutBrackets(text.slice(1))
  const negated = text.startsWith('!') && OPERAND.test(operand)
  const subject = negated ? text.slice(1).replace(/^\((.*)\)$/s, operand === '' ? '$1' : '$&') : text
  const outline = withoutBrackets(subject)
  return {
    subject,
    negated,
    isBoolean: booleans.includes(subject) || COMPARISON.test(outline) || PREDICATE.test(outline),
  }
}

function withoutBrackets(text: string): string {
  const shorter = text.replaceAll(/\([^()]*\)|\[[^[\]]*\]/g, '')
  return shorter === text ? text : withoutBrackets(shorter)
}
