// Has the plugin observe every function and count none, and sets the explainer up in each worker.
import { createRequire } from 'node:module'
import type { Vitest } from 'vitest/node'
import { EXPLAIN_KEY, type ExplainSettings } from '../../plugin/protocol/explaining.ts'
import { type CommandRequest, runsByRoot } from '../../plugin/registry.ts'

const SETUP_FILE = createRequire(import.meta.url)
  .resolve('#explain-setup')
  .replaceAll('\\', '/')

export const WATCH_EVERYTHING: CommandRequest = {
  // Options without a target are refused, so `select` takes this one out again.
  options: { targets: ['*'], trace: false },
  select: (own) => [{ ...own, options: { ...own.options, targets: [] } }],
  observes: 'everything',
  readable: [SETUP_FILE],
}

export function setUpExplainer({ projects }: Vitest, settings: ExplainSettings): void {
  for (const project of projects) {
    project.provide(EXPLAIN_KEY as never, settings as never)
    // It follows the recorder's. The query keeps Vitest from leaving it to Node, which would run it once for each worker.
    project.config.setupFiles.splice(1, 0, `${SETUP_FILE}?inline`)
  }
}

/** A sentence for each file that ran without edits. */
export function unwatchedFiles({ projects }: Vitest): string[] {
  const plans = [...runsByRoot.get(projects[0].vite.config.root)!.plans.values()].flatMap((byId) => [...byId.values()])
  return plans.flatMap(({ outline, fault }) =>
    fault ? `No function of ${outline.source.file} was watched: ${fault}.` : [],
  )
}
