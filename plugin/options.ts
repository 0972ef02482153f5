import { inspect } from 'node:util'
import * as v from 'valibot'
import { CerError } from '../common/error.ts'
import type { Budget } from '../reporter/profile/model.ts'
import type { TargetSection } from '../reporter/render.ts'

export interface CerOptions {
  /** The functions to report on, each as `name` or `path#name`. Both halves take globs, and a leading `!` excludes. */
  targets?: string[]
  /** A git ref. The functions that differ from the merge base with it are targets too. */
  changed?: string
  /** Limits that fail the run, by selector. What a selector fits is a target too. */
  budgets?: Record<string, Budget>
  /** Where the reports go, from the Vitest root. The default is `cer-report`. */
  outDir?: string
  /** `samples` adds short literal values and exact ranges to the pages and data. The default keeps them out. */
  values?: 'shapes' | 'samples'
  /** Also writes `trace.xml`, with one record for each execution. */
  trace?: boolean
  /** The most that `trace.xml` may take. The default is 512. */
  traceMegabytes?: number
  /** Sections of your own, made with `vitest-cer/report`, to add to each target's report. */
  sections?: readonly TargetSection[]
}

const text = v.pipe(
  v.string('a string'),
  v.nonEmpty('a string that is not empty'),
  v.maxLength(4096, 'at most 4,096 characters long'),
)

const amount = v.optional(v.pipe(v.number('a number'), v.finite('a finite number'), v.minValue(0, '0 or more')))

const limits = {
  maxDepth: amount,
  maxOutgoingPerCall: amount,
  maxGrowthPercent: amount,
  mustBeReached: v.optional(v.boolean('true or false')),
} satisfies Record<keyof Budget, v.GenericSchema>

const budgets = v.record(
  v.pipe(v.string(), v.regex(/^[^!]/, 'a selector without a leading `!`')),
  v.strictObject(limits, 'an object of limits, such as { maxDepth: 10 }'),
  'an object, such as { parse: { maxDepth: 10 } }',
)

const entries = {
  targets: v.optional(v.array(text, "a list of function names, such as ['src/search.ts#binarySearch']"), []),
  changed: v.optional(text),
  budgets: v.optional(budgets, {}),
  outDir: v.optional(text, 'cer-report'),
  values: v.optional(v.picklist(['shapes', 'samples'], "'shapes' or 'samples'"), 'shapes'),
  trace: v.optional(v.boolean('true or false'), false),
  traceMegabytes: v.optional(
    v.pipe(v.number('a number'), v.finite('a finite number'), v.minValue(1, '1 or more')),
    512,
  ),
  sections: v.optional(v.custom<readonly TargetSection[]>(areSections, 'a list of sections, made with `section`'), []),
} satisfies Record<keyof CerOptions, v.GenericSchema>

const schema = v.strictObject(entries)

export type Options = v.InferOutput<typeof schema>

export function parseOptions(given: unknown): Options {
  if (Array.isArray(given)) throw new CerError(notAnObject('a list'))
  const result = v.safeParse(schema, given, { abortEarly: true })
  if (!result.success) throw new CerError(explain(result.issues[0]))
  const { targets, changed, budgets } = result.output
  if (changed === undefined && [...targets, ...Object.keys(budgets)].every((target) => target.startsWith('!'))) {
    throw new CerError('The option "targets" selects nothing. Name at least one function to report on.')
  }
  return result.output
}

/** The command line alone chooses the targets. Of the config's options, those on the output still hold. */
export function overrideOptions(configured: Options | undefined, given: CerOptions): Options {
  const { targets, changed, budgets, ...output } = configured ?? {}
  return parseOptions({ ...output, ...given })
}

export function areSections(value: unknown): value is TargetSection[] {
  return Array.isArray(value) && value.every((section) => Array.isArray(section?.paragraphs))
}

function notAnObject(received: string): string {
  return `cer() takes an object of options, such as { targets: ['parse'] }, but got ${received}.`
}

function explain(issue: v.BaseIssue<unknown>): string {
  const option = v.getDotPath(issue)
  if (!option) return notAnObject(issue.received)
  if (issue.expected === 'never') {
    const known = option.startsWith('budgets.') ? limits : entries
    return `Unknown option "${option}". The options are ${Object.keys(known).join(', ')}.`
  }
  if (issue.input === undefined) return `The option "${option}" is missing.`
  const { input, message } = issue
  const shown = typeof input === 'string' ? JSON.stringify(input) : inspect(input, { depth: 0, breakLength: Infinity })
  return `The option "${option}" must be ${message}, but is ${shown}.`
}
