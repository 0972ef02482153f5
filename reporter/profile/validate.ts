import * as v from 'valibot'
import { CerError } from '../../common/error.ts'
import { type Profile, profileSchema, type Target } from './model.ts'
import { sum } from './rows.ts'

export function checkVersion(version: unknown): void {
  const known = profileSchema.entries.version.literal
  if (typeof version === 'number' && version > known) {
    throw new CerError(`It has format version ${version}, and this vitest-cer reads ${known}. Update vitest-cer.`)
  }
}

export function validate<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true })
  if (result.success) return result.output
  const [issue] = result.issues
  const fault = issue.input === undefined ? 'is missing' : `should be ${issue.expected ?? `an ${issue.type}`}`
  throw new CerError(`It is damaged: ${v.getDotPath(issue)} ${fault}.`)
}

/** The pages follow these links without looking. */
function danglingLink(target: Target, functions: Set<string>): string | undefined {
  const { callers, callees, recursion, paths, values } = target
  if ([target, ...callers, ...callees, ...recursion.through].some(({ id }) => id !== undefined && !functions.has(id))) {
    return 'function'
  }
  if (
    paths.taken.some(({ steps }) => steps.some(({ branch, outcome }) => !paths.branches[branch]?.outcomes[outcome]))
  ) {
    return 'branch'
  }
  if (values.relations.some(({ left, right }) => !values.variables[left] || !values.variables[right])) return 'variable'
  return undefined
}

function hasCallers({ callers, recursion }: Target): boolean {
  return sum(callers, 'calls') + recursion.direct + sum(recursion.through, 'calls') > 0
}

export function validateProfile(data: unknown): Profile {
  const profile = validate(profileSchema, data)
  const functions = new Set(profile.functions.map(({ id }) => id))
  for (const target of profile.targets) {
    const link = danglingLink(target, functions)
    if (link) throw new CerError(`It is damaged: ${target.id} refers to a ${link} that it does not list.`)
    if (target.calls > 0 && !hasCallers(target))
      throw new CerError(`It is damaged: ${target.id} has calls, but no callers.`)
  }
  if (!profile.complete && profile.gaps.length === 0) {
    throw new CerError('It is damaged: it is marked as incomplete, but lists no gaps.')
  }
  return profile
}
