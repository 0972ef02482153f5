// From the options of all configs to the functions to record, and the budgets that they are held to.
import { strictestBudget } from '../reporter/profile/budget.ts'
import type { Budget } from '../reporter/profile/model.ts'
import { changedFunctions, pairWithCommit } from './changed/changed-functions.ts'
import { mergeBase } from './changed/git.ts'
import type { Options } from './options.ts'
import { buildCatalog } from './targets/catalog.ts'
import type { Catalog, Selection } from './targets/catalog.ts'
import type { SourceCache } from './targets/source-cache.ts'

/** One `cer(…)` call, and the root of the config that it stands in. */
export interface PluginConfig {
  root: string
  options: Options
  /** Given in place of `changed` for the copy of a base commit, which has no history. */
  functions?: Selection['changed']
}

export function selectTargets(sources: SourceCache, configs: PluginConfig[]): Catalog {
  const refs = new Set(configs.flatMap(({ options }) => options.changed ?? []))
  const changed = new Map(
    [...refs].map((ref) => [ref, changedFunctions(pairWithCommit(sources.root, mergeBase(sources.root, ref)))]),
  )
  const selections = configs.map(({ root, options, functions }) => ({
    base: root,
    selectors: [...options.targets, ...Object.keys(options.budgets)],
    changed:
      options.changed === undefined
        ? functions?.filter(({ file }) => sources.exists(file))
        : changed.get(options.changed),
  }))
  return buildCatalog(sources, selections)
}

/** By the target's id. */
export function selectBudgets(sources: SourceCache, configs: PluginConfig[]): Map<string, Budget> {
  const budgets = new Map<string, Budget>()
  for (const { root, options } of configs) {
    for (const [selector, budget] of Object.entries(options.budgets)) {
      const { files } = buildCatalog(sources, [{ base: root, selectors: [selector] }])
      for (const { id } of [...files.values()].flatMap(({ targets }) => targets)) {
        budgets.set(id, strictestBudget([budget, budgets.get(id) ?? {}])!)
      }
    }
  }
  return budgets
}
