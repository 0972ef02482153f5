import { isFunction } from './ast.ts'
import { standsAlone } from './functions.ts'
import type { SourceFunction } from './functions.ts'
import { functionOnLine } from './lookup.ts'
import { Search } from './search.ts'
import { parseSelector } from './selector.ts'
import type { Selector } from './selector.ts'
import { SourceCache } from './source-cache.ts'
import type { SourceFile } from './source-file.ts'

export interface TargetFile {
  source: SourceFile
  targets: SourceFunction[]
}

export interface Catalog {
  /** By path from the Vitest root. */
  files: Map<string, TargetFile>
  /** One message for each selector that fits no function. */
  misses: string[]
  /** One for each selector that may fit a function in a file that does not parse, and fits no other. */
  doubts: string[]
}

/** Selectors, and the folder that their paths start from: that of the config that holds them. */
export interface Selection {
  base: string
  selectors: string[]
  /** Functions that differ from a commit. Those under `base` are targets too, unless a selector excludes them. */
  changed?: { id: string; file: string }[]
}

export function findTargets(root: string, selectors: string[], sources = new SourceCache(root)): Catalog {
  return buildCatalog(sources, [{ base: root, selectors }])
}

export function buildCatalog(sources: SourceCache, selections: Selection[]): Catalog {
  const chosen = new Map<SourceFile, Set<SourceFunction>>()
  const fromRoot = new Search(sources, sources.root)
  const doubts = new Set<string>()
  const fitted = new Set<string>()
  const unfitted = new Map<string, () => string>()

  function choose(search: Search, selector: Selector, exclusions: Selector[]): boolean {
    const candidates = search.sources(selector)
    const fitting = candidates.map((source) => source.functions.filter((each) => fits(selector, source, each)))
    // A callback is named after the function that takes it, and a plain name means that function.
    const meansNamed = !/[*?{]/.test(selector.name) && fitting.flat().some(isNamed)
    candidates.forEach((source, index) =>
      add(search, source, meansNamed ? fitting[index].filter(isNamed) : fitting[index], exclusions),
    )
    const found = fitting.some((targets) => targets.length > 0)
    // A file that does not parse may hold the function. If a test loads it, Vitest reports the syntax error itself.
    const broken = found ? undefined : candidates.find((source) => source.syntaxError !== undefined)
    if (broken) doubts.add(`The target "${selector.text}" has no report, since ${broken.file} has a syntax error.`)
    return found || broken !== undefined
  }

  function add(search: Search, source: SourceFile, targets: SourceFunction[], exclusions: Selector[]): void {
    const excluded = exclusions.filter((exclusion) => search.fitsPath(exclusion, source))
    for (const target of targets) {
      if (excluded.some((exclusion) => fits(exclusion, source, target))) continue
      chosen.set(source, (chosen.get(source) ?? new Set<SourceFunction>()).add(target))
    }
  }

  for (const [index, { base, selectors, changed }] of selections.entries()) {
    // A project that inherits the root's plugin also inherits the meaning of its paths.
    const [first] = selections
    const isSame = first.selectors.join() === selectors.join() && first.changed === changed
    if (index > 0 && first.base === sources.root && isSame) continue
    const search = base === sources.root ? fromRoot : new Search(sources, base)
    const parsed = selectors.map(parseSelector)
    const exclusions = parsed.filter(({ excludes }) => excludes)
    for (const selector of parsed.filter(({ excludes }) => !excludes)) {
      const found =
        choose(search, selector, exclusions) || (search !== fromRoot && choose(fromRoot, selector, exclusions))
      if (found) fitted.add(selector.text)
      else unfitted.set(selector.text, () => search.explainMiss(selector))
    }
    const changedIds = new Set(changed?.map(({ id }) => id))
    for (const file of new Set(changed?.map((each) => each.file))) {
      const source = sources.parse(file)
      const targets = source.functions.filter(({ id }) => changedIds.has(id))
      if (!search.pathOf(source).startsWith('../')) add(search, source, targets, exclusions)
    }
  }
  const misses = [...unfitted].flatMap(([text, explain]) => (fitted.has(text) ? [] : explain()))
  const isAllExcluded = fitted.size > doubts.size && chosen.size === 0 && !selections.some(({ changed }) => changed)
  if (isAllExcluded) misses.push('The option "targets" selects nothing: its exclusions leave no function.')
  const files = new Map<string, TargetFile>()
  for (const [source, targets] of chosen) {
    files.set(source.file, { source, targets: source.functions.filter((candidate) => targets.has(candidate)) })
  }
  return { files, misses, doubts: [...doubts] }
}

const isNamed = ({ role }: SourceFunction): boolean => role === 'named'

function fits(selector: Selector, source: SourceFile, candidate: SourceFunction): boolean {
  if (!isFunction(candidate.node)) return false
  if (selector.line !== undefined) return candidate === functionOnLine(source, selector.line)
  if (selector.name === candidate.id.slice(source.file.length + 1)) return true
  return (selector.excludes || standsAlone(candidate)) && selector.fitsName(candidate.name)
}
