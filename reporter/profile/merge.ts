import { mergeComparisons } from './merge-evidence.ts'
import { mergeTarget } from './merge-target.ts'
import type { FunctionInfo, Gap, Profile, TestRun } from './model.ts'
import { group, representative, sum, sumKnownMs, testKey } from './rows.ts'

/**
 * Adds profiles up. Their order and grouping make no difference, and every list of the result has one fixed order,
 * so merging a single profile normalises it. The inputs are left as they are.
 */
export function mergeProfiles(profiles: Profile[]): Profile {
  const gaps = mergeGaps(profiles)
  return {
    version: 1,
    complete: gaps.length === 0,
    gaps,
    values: profiles.some((profile) => profile.values === 'samples') ? 'samples' : 'shapes',
    locations: agreed(
      profiles.map(
        ({ locations }) => locations && { root: locations.root, config: locations.config, dir: locations.dir },
      ),
    ),
    targets: group(profiles, 'targets', ({ id }) => id).map(mergeTarget),
    functions: group(profiles, 'functions', ({ id }) => id).map(mergeFunction),
    tests: group(profiles, 'tests', testKey).map(mergeTestRun),
    files: group(profiles, 'files', ({ file }) => file).map((rows) =>
      representative(rows.map(({ file, role, fingerprint }) => ({ file, role, fingerprint }))),
    ),
    ...mergeComparisons(profiles),
  }
}

/** One of the values that are given, whichever order they come in. */
function agreed<Value>(values: (Value | undefined)[]): Value | undefined {
  const given = values.filter((value) => value !== undefined)
  return given.length > 0 ? representative(given) : undefined
}

function mergeGaps(profiles: Profile[]): Gap[] {
  const gaps = group(profiles, 'gaps', ({ kind, subject }) => `${kind}\0${subject}`).map(([{ kind, subject }]) => ({
    kind,
    subject,
  }))
  const shardCount = ({ subject }: Gap): number => Number(subject.split('/')[1])
  const shards = gaps.filter(({ kind }) => kind === 'shard')
  const isWhole = (count: number): boolean => shards.filter((shard) => shardCount(shard) === count).length === count
  return gaps.filter((gap) => gap.kind !== 'shard' || !isWhole(shardCount(gap)))
}

function mergeFunction(rows: FunctionInfo[]): FunctionInfo {
  return representative(
    [...new Set(rows)].map((row) => ({
      id: row.id,
      name: row.name,
      bareName: row.bareName,
      className: row.className,
      file: row.file,
      line: row.line,
      package: row.package,
      visibility: row.visibility,
      async: row.async,
      generator: row.generator,
      parameters: row.parameters.map(({ name, type }) => ({ name, type })),
      returnType: row.returnType,
      description: row.description,
      typeModules: row.typeModules,
    })),
  )
}

const worstFirst = ['failed', 'pending', 'passed', 'skipped'] as const

function mergeTestRun(rows: TestRun[]): TestRun {
  const [{ name, file, project }] = rows
  // In an older profile namesakes share a row, and an edit to any one of them must show.
  const fingerprints = new Set(rows.flatMap((row) => row.fingerprint?.split('+') ?? []))
  return {
    name,
    file,
    project,
    titles: representative(rows.map(({ titles }) => titles)),
    position: agreed(rows.map(({ position }) => position)),
    state: worstFirst.find((state) => rows.some((row) => row.state === state))!,
    attempts: sum(rows, 'attempts'),
    durationMs: sumKnownMs(rows, 'durationMs'),
    random: rows.some(({ random }) => random) || undefined,
    fingerprint: [...fingerprints].sort().join('+') || undefined,
  }
}
