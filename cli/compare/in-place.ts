import type { Change } from './plan/roles.ts'
import type { Watching } from './plan/watching.ts'
import type { Answer } from './side/messages.ts'
import { OtherTexts } from './side/other-texts.ts'

/** Why the base's run in the working tree may not have been the base's, if it may not. */
export function doubtInPlace(base: Answer, head: Answer, changes: Change[], watching: Watching): string | undefined {
  const unchanged = OtherTexts.unserved(base.compiled, head.compiled)
  if (unchanged) return `a plugin may have read ${unchanged} from disk`
  const differing = new Set(watching.files.map(({ file }) => file))
  const native = [...base.nativeFiles, ...head.nativeFiles].find((file) => differing.has(file))
  if (native) return `Node loads ${native} from disk`
  const isTestCode = (file: string): boolean => changes.some((each) => each.file === file && each.role === 'test')
  const importer = base.importersOfAbsent.find((file) => !isTestCode(file))
  if (importer) return `${importer} finds a new file on disk`
  const deleted = watching.files.find(
    ({ inHead, file }) => !inHead && !base.profile.files.some((each) => each.file === file),
  )
  const failsToLoad = base.files.some(({ state, file }) => state === 'unloaded' && !isTestCode(file))
  return deleted && failsToLoad ? `Vite may not have found ${deleted.file}` : undefined
}
