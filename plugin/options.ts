import * as v from 'valibot'
import { CerError } from '../reporter/profile/error.ts'

export interface CerOptions {
  /** The functions to report on, each as `name` or `path#name`. Both halves take globs, and a leading `!` excludes. */
  targets: string[]
  /** Where the reports go, from the Vitest root. The default is `cer-report`. */
  outDir?: string
  /** `samples` adds short literal values and exact ranges to the pages and data. The default keeps them out. */
  values?: 'shapes' | 'samples'
}

const text = v.pipe(v.string('a string'), v.nonEmpty('a string that is not empty'))

const entries = {
  targets: v.array(text, "a list of function names, such as ['src/search.ts#binarySearch']"),
  outDir: v.optional(text, 'cer-report'),
  values: v.optional(v.picklist(['shapes', 'samples'], "'shapes' or 'samples'"), 'shapes'),
} satisfies Record<keyof CerOptions, v.GenericSchema>

const schema = v.strictObject(entries)

export type Options = v.InferOutput<typeof schema>

export function parseOptions(given: unknown): Options {
  const result = v.safeParse(schema, given, { abortEarly: true })
  if (!result.success) throw new CerError(explain(result.issues[0]))
  if (result.output.targets.every((target) => target.startsWith('!'))) {
    throw new CerError('The option "targets" selects nothing. Name at least one function to report on.')
  }
  return result.output
}

function explain(issue: v.BaseIssue<unknown>): string {
  const option = v.getDotPath(issue)
  if (!option) return `cer() takes an object of options, such as { targets: ['parse'] }, but got ${issue.received}.`
  if (issue.expected === 'never')
    return `Unknown option "${option}". The options are ${Object.keys(entries).join(', ')}.`
  if (issue.input === undefined) return `The option "${option}" is missing.`
  return `The option "${option}" must be ${issue.message}, but is ${JSON.stringify(issue.input) ?? issue.received}.`
}
