import fs from 'node:fs'
import path from 'node:path'
import type { Vitest } from 'vitest/node'
import type { Locations } from '../../../reporter/profile/model.ts'
import { relativePath } from '../../targets/file-names.ts'
import { narrowingFlags } from './gaps.ts'

/** In the order in which Vitest looks for them. */
const USUAL_CONFIGS = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `${tool}.config.${extension}`),
)

/** Those of `--root`, `--config` and `--dir` that Vitest needs to find this run's tests from the current folder. */
export function locationsOf(vitest: Vitest): Locations | undefined {
  const { root } = vitest.config
  const { configFile } = vitest.vite.config
  const usualConfig = USUAL_CONFIGS.map((name) => path.join(root, name)).find((file) => fs.existsSync(file))
  const isUsual = !configFile || (usualConfig && fs.realpathSync(usualConfig) === fs.realpathSync(configFile))
  const { dir } = narrowingFlags(vitest)
  const locations = {
    root: relativePath(process.cwd(), root) || undefined,
    config: isUsual ? undefined : relativePath(root, configFile),
    dir: dir && (relativePath(process.cwd(), dir) || '.'),
  }
  return Object.values(locations).some(Boolean) ? locations : undefined
}
