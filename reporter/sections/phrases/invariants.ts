// Invariants as clauses: `low and high were always integers`.
import { type Comparison, type Invariant, RESULT } from '../../analysis/invariants.ts'
import { code, type Phrase, plainText, words } from '../../framework/index.ts'
import { article, counted, plural, series } from '../wording.ts'
import { quotedSource } from './mentions.ts'

const COMPARISONS: Record<Comparison, (never: string) => string> = {
  '<': () => 'always less than',
  '≤': (never) => `${never} more than`,
  '>': () => 'always more than',
  '≥': (never) => `${never} less than`,
}

export function variableName(name: string): Phrase {
  return name === RESULT ? 'the result' : code(name)
}

function aValueOf(type: string, subjects: number): string {
  return plural(subjects, `${article(type)} ${type}`, `${type}s`)
}

function lengthOf({ length, of }: Extract<Invariant, { kind: 'length' }>): string {
  return counted(length, of === 'string' ? 'character' : 'item')
}

/** What follows `was` or `were`. */
function predicate(invariant: Invariant, subjects: number, never: string): Phrase {
  switch (invariant.kind) {
    case 'constant':
      return invariant.value ? ['always ', quotedSource(invariant.value)] : 'the same on every call'
    case 'equal':
      return ['always identical to ', series(invariant.others.map(variableName))]
    case 'order':
      return words`${COMPARISONS[invariant.comparison](never)} ${variableName(invariant.other)}`
    case 'never':
      return [
        `${never} `,
        series(
          invariant.values.map((value) => code(value)),
          'or',
        ),
      ]
    case 'type':
      return `always ${aValueOf(invariant.type, subjects)}`
    case 'class':
      if (invariant.name === 'Array') return `always ${aValueOf('array', subjects)}`
      return words`always ${plural(subjects, article(invariant.name), 'instances of')} ${code(invariant.name)}`
    case 'integer':
      return `always ${aValueOf('integer', subjects)}`
    case 'sign':
      return invariant.sign.startsWith('non-') ? `${never} ${invariant.sign.slice(4)}` : `always ${invariant.sign}`
    case 'length':
      if (invariant.length === 0) return 'always empty'
      return `always ${lengthOf(invariant)} long`
    case 'non-empty':
      return `${never} empty`
  }
}

/** A sign or a length joins the type where there is one: `always a positive integer`, `always an array of 2 items`. */
function predicates(held: Invariant[], subjects: number, never: string): Phrase {
  const type = held.find(({ kind }) => kind === 'integer' || kind === 'type' || kind === 'class')
  const detail = held.find((each) => each.kind === 'sign' || each.kind === 'length' || each.kind === 'non-empty')
  if (!type || !detail) return series(held.map((invariant) => predicate(invariant, subjects, never)))
  const rest = held.filter((invariant) => invariant !== type && invariant !== detail)
  const joined =
    detail.kind === 'sign'
      ? aValueOf(`${detail.sign} ${type.kind === 'integer' ? 'integer' : 'number'}`, subjects)
      : detail.kind === 'length'
        ? `${aValueOf(detail.of, subjects)} of ${lengthOf(detail)}`
        : aValueOf(`non-empty ${detail.of}`, subjects)
  return series([...rest.map((invariant) => predicate(invariant, subjects, never)), `always ${joined}`])
}

/** One clause for each variable, and one for all variables of which the same is true. Only a `complete` run says "never". */
export function invariantClauses(invariants: readonly Invariant[], complete: boolean = true): Phrase[] {
  const never = complete ? 'never' : 'not once'
  const byVariable = new Map<string, Invariant[]>()
  const clauses: Phrase[] = []
  for (const invariant of invariants) {
    // Told from the result's side, since a parameter was also there on the calls that did not return.
    if (invariant.kind === 'equal' && invariant.others.includes(RESULT)) {
      const parameters = [invariant.variable, ...invariant.others.filter((name) => name !== RESULT)]
      clauses.push(words`the result was always identical to ${series(parameters.map(variableName))}`)
    } else byVariable.set(invariant.variable, [...(byVariable.get(invariant.variable) ?? []), invariant])
  }
  const alike = new Map<string, { names: string[]; held: Invariant[] }>()
  for (const [name, held] of byVariable) {
    const key = plainText(predicates(held, 1, never))
    alike.set(key, { names: [...(alike.get(key)?.names ?? []), name], held })
  }
  for (const { names, held } of alike.values()) {
    clauses.push(
      words`${series(names.map(variableName))} ${plural(names.length, 'was', 'were')} ${predicates(held, names.length, never)}`,
    )
  }
  return clauses
}
