// The process that records one side. Each side needs its own, since configs and tests read the working directory.
import fs from 'node:fs'
import type { PluginConfig } from '../../plugin/selection.ts'
import { isCerError } from '../../common/error.ts'
import { record } from '../run/record.ts'

export interface Order {
  commit: string
  targets: string[]
  /** For the base: exactly these are recorded, less the exclusions in `targets`. */
  functions?: PluginConfig['functions']
  /** For the base: where its links to installed packages lead. */
  readable?: string[]
  outDir: string
  vitestArguments: string[]
}

export type Answer = { root: string; exclusions: string[]; passed: boolean } | { refusal: string }

const [orderFile, answerFile] = process.argv.slice(2)
const order = JSON.parse(fs.readFileSync(orderFile, 'utf8')) as Order
const { commit, targets, functions, readable, outDir, vitestArguments } = order
const answer = (reply: Answer): void => fs.writeFileSync(answerFile, JSON.stringify(reply))
let main: PluginConfig

/** The head keeps the targets and budgets of its configs. The base records what it is told to. */
function select(own: PluginConfig, configured: PluginConfig[]): PluginConfig[] {
  if (functions) return [(main = { ...own, options: { ...own.options, changed: undefined }, functions })]
  const ofRoot = configured.find(({ root }) => root === own.root)?.options
  const options = { ...own.options, targets: [...targets, ...(ofRoot?.targets ?? [])], budgets: ofRoot?.budgets ?? {} }
  const selectors = (config?: PluginConfig['options']): string => JSON.stringify([config?.targets, config?.budgets])
  const ofProjects = configured
    .filter((config) => selectors(config.options) !== selectors(ofRoot))
    .map((config) => ({ ...config, options: { ...config.options, changed: undefined } }))
  return [(main = { ...own, options }), ...ofProjects]
}

async function show(): Promise<void> {
  const exclusions = main.options.targets.filter((target) => target.startsWith('!'))
  answer({ root: main.root, exclusions, passed: !process.exitCode })
}

try {
  process.exitCode = await record(
    { options: { targets, changed: commit, outDir }, readable, select, show },
    vitestArguments,
  )
} catch (error) {
  if (!isCerError(error)) throw error
  answer({ refusal: error.message })
  process.exit()
}
