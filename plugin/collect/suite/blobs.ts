// A test file's meta brings its recording from the worker, and then takes a shard's profile through Vitest's blob.
import type { TestModule } from 'vitest/node'
import { printable } from '../../../common/safe-text.ts'
import { mergeProfiles } from '../../../reporter/profile/merge.ts'
import type { Gap, Profile } from '../../../reporter/profile/model.ts'
import type { Recording } from '../../protocol/recording.ts'
import { META_KEY } from '../../protocol/settings.ts'
import type { WorkerFault } from '../../protocol/settings.ts'
import { Collector } from '../collector.ts'
import type { RecordedRun } from '../recorded-run.ts'
import { testFileOf } from './root.ts'
import { LoadedFiles } from './unrecorded.ts'

/** What a file's meta holds in a blob. One file carries the profile of its whole shard. */
interface Stored {
  stored: true
  profile?: Profile
}

type Meta = { [META_KEY]?: Recording | Stored | WorkerFault }

/** Leaves only a flag behind, since a raw recording must not reach a blob. */
export function takeRecording(module: TestModule): Recording | undefined {
  const meta = module.meta() as Meta
  const held = meta[META_KEY]
  meta[META_KEY] = { stored: true }
  if (held && 'fault' in held) {
    const { logger } = module.project.vitest
    logger.error(`vitest-cer could not record ${printable(module.relativeModuleId)}.\n${printable(held.fault)}`)
  }
  return held && 'modules' in held ? held : undefined
}

export function storeProfile(module: TestModule, profile: Profile): void {
  const meta = module.meta() as Meta
  meta[META_KEY] = { stored: true, profile }
}

export function mergeShards(run: RecordedRun, modules: TestModule[]): Profile {
  const storedIn = (module: TestModule): Stored | undefined => (module.meta() as Meta)[META_KEY] as Stored | undefined
  const noData = (module: TestModule): Gap => ({ kind: 'no-data', subject: testFileOf(module) })
  const shards = modules.flatMap((module) => storedIn(module)?.profile ?? [])
  const collector = new Collector(run)
  const unrecorded = modules
    .filter((module) => !storedIn(module)?.stored)
    .map((module) => collector.part(module, undefined, [noData(module)]))
  // A shard whose report failed has left that flag on its files, and no profile.
  const known = new Set([...shards, ...unrecorded].flatMap(({ tests }) => tests.map(({ file }) => file)))
  const gaps = modules.filter((module) => module.children.size > 0 && !known.has(testFileOf(module))).map(noData)
  const needsBase = shards.length === 0 || gaps.length > 0
  const base = needsBase ? [collector.base(gaps, new LoadedFiles(run.sources, [], []))] : []
  return mergeProfiles([...base, ...shards, ...unrecorded])
}
