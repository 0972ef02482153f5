// Finds targets in a stored profile by what a user typed.
import { distance } from 'fastest-levenshtein'
import picomatch from 'picomatch'
import { CerError } from '../common/error.ts'
import { parseSelector, type Selector } from '../plugin/targets/selector.ts'
import type { FunctionInfo, Profile, Target } from '../reporter/profile/model.ts'

const MOST_HINTS = 5

function targetInfos({ targets, functions }: Profile): FunctionInfo[] {
  const ids = new Set(targets.map(({ id }) => id))
  return functions.filter(({ id }) => ids.has(id))
}

/** The files need not be on this machine, so a path is matched as text: as it stands, and else as a glob. */
function matcher(selector: Selector): (info: FunctionInfo) => boolean {
  const path = selector.path?.replace(/\/$/, '')
  const fitsGlob = picomatch(path ? [path, `${path}/**`] : '**', { dot: true, nonegate: true })
  const fitsPath = (file: string): boolean => !path || file === path || file.startsWith(`${path}/`) || fitsGlob(file)
  return ({ id, file, name }) => fitsPath(file) && (selector.fitsName(name) || id === `${file}#${selector.name}`)
}

function miss(selector: Selector, infos: FunctionInfo[], source: string): CerError {
  const gap = ({ name, bareName }: FunctionInfo): number =>
    Math.min(distance(selector.name, name), distance(selector.name, bareName) + 0.5)
  const hints = infos
    .toSorted((a, b) => gap(a) - gap(b))
    .slice(0, MOST_HINTS)
    .map(({ id }) => `\n  ${id}`)
  return new CerError(
    `${source} has no target named "${selector.text}".${hints.length > 0 ? ' The nearest names are:' : ''}${hints.join('')}`,
  )
}

/** Takes selectors as the config does. `source` names the profile in the error for one that fits nothing. */
export function pickTargets(profile: Profile, texts: readonly string[], source: string): Target[] {
  const infos = targetInfos(profile)
  const selectors = texts.map(parseSelector)
  const [wanted, unwanted] = [false, true].map((excludes) =>
    selectors
      .filter((selector) => selector.excludes === excludes)
      .flatMap((selector) => {
        const found = infos.filter(matcher(selector))
        if (found.length === 0 && !excludes) throw miss(selector, infos, source)
        return found
      }),
  )
  const ids = new Set((wanted.length > 0 ? wanted : infos).map(({ id }) => id))
  for (const { id } of unwanted) ids.delete(id)
  if (ids.size === 0) throw new CerError(`The exclusions leave no target of ${source}.`)
  return profile.targets.filter(({ id }) => ids.has(id))
}
