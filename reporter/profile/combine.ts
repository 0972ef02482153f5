import { CerError } from '../../common/error.ts'
import { hasSameSource } from './merge-target.ts'
import { mergeProfiles } from './merge.ts'
import type { Profile, Target } from './model.ts'
import { group } from './rows.ts'

export interface Input {
  file: string
  profile: Profile
}

/** Merges whole runs. Unlike the parts of one run, they may not belong together, and a message can name the files. */
export function combine(inputs: Input[]): Profile {
  if (inputs.length === 1) return inputs[0].profile
  refuseTwins(inputs)
  const located = inputs.map(({ file, profile }) => ({ targets: profile.targets.map((target) => ({ file, target })) }))
  const partial = new Set<string>()
  for (const rows of group(located, 'targets', ({ target }) => target.id)) {
    const [first] = rows
    const other = rows.find(({ target }) => !hasSameSource(first.target, target))
    if (other) {
      throw new CerError(
        `Cannot merge ${first.file} and ${other.file}. They hold different source text for ${first.target.id}, or ` +
          'hold it on different lines. To compare two versions, use `vitest-cer diff`.',
      )
    }
    if (rows.length < inputs.length) partial.add(first.target.id)
  }
  const merged = mergeProfiles(inputs.map(({ profile }) => profile))
  const withReason = (target: Target): Target =>
    partial.has(target.id) ? { ...target, notRecorded: target.notRecorded ?? partialReason } : target
  return { ...merged, targets: merged.targets.map(withReason) }
}

const partialReason = 'It was a target in only some of the merged runs.'

/** `cer-report/profile.*` is one run in two formats, and would double every count. */
function refuseTwins(inputs: Input[]): void {
  const files = new Map<string, string>()
  for (const { file, profile } of inputs) {
    // Two real runs never take the same nanoseconds.
    if (!profile.targets.some(({ time }) => time.totalMs > 0)) continue
    const key = profile.targets.map(({ id, calls, time }) => `${id} ${calls} ${time.totalMs}`).join()
    const twin = files.get(key)
    if (twin) throw sameRun(twin, file)
    files.set(key, file)
  }
}

export function sameRun(first: string, second: string): CerError {
  return new CerError(`Cannot merge ${first} and ${second}. They hold the same run, which would count twice.`)
}
