// What a comparison needs in order to tell a change in the code from a change in the tests.
import type { Vitest } from 'vitest/node'
import { addTo, obtain } from '../../../common/maps.ts'
import type { LoadedFile, Profile, TestRun } from '../../../reporter/profile/model.ts'
import { findLockFile } from '../../changed/package-managers.ts'
import { fileFingerprint, type OutlinedTest, outlineTests, type TestOutline } from '../../changed/test-outline.ts'
import { isSourceFile, isTestPath, relativePath } from '../../targets/file-names.ts'
import { hash } from '../../targets/hash.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { importGraph, reachedFrom } from '../suite/import-graph.ts'

const IMPORTS_VITEST = /\bfrom\s*["']vitest["']/
const IMPORTS_GENERATOR = /\bfrom\s*["'](?:fast-check|@fast-check\/vitest|@faker-js\/faker|chance)["'/]/

/** The profile with its `files`, and a fingerprint for each test. */
export function withProvenance(profile: Profile, vitest: Vitest, sources: SourceCache): Profile {
  const { root } = sources
  const imports = importGraph(vitest)
  const setupFiles = new Map(
    vitest.projects.map(({ name, config }) => [name, config.setupFiles.map((file) => relativePath(root, file))]),
  )
  const titles = new Map<string, string[][]>()
  for (const test of profile.tests) addTo(titles, test.file, test.titles)

  const setUp = new Set([...setupFiles.values()].flat())
  const lockFile = findLockFile(root)
  const targets = new Set(profile.targets.map(({ id }) => id))
  const files = new Map<string, LoadedFile>()
  const outlines = new Map<string, TestOutline>()
  const generating = new Set<string>()
  const seeding = new Set<string>()
  for (const file of new Set([
    ...imports.keys(),
    ...titles.keys(),
    ...profile.functions.filter(({ id }) => targets.has(id)).map((info) => info.file),
    ...(lockFile ? [relativePath(root, lockFile)] : []),
  ])) {
    // Virtual modules are in the graph too.
    if (!sources.exists(file)) continue
    const text = sources.text(file)
    if (titles.has(file)) outlines.set(file, outlineTests(text, file))
    const isTestCode = setUp.has(file) || isTestPath(file) || (isSourceFile(file) && IMPORTS_VITEST.test(text))
    if (titles.has(file) && IMPORTS_GENERATOR.test(text)) generating.add(file)
    if ((titles.has(file) || setUp.has(file)) && /seed/i.test(text)) seeding.add(file)
    files.set(file, {
      file,
      role: isTestCode || titles.has(file) ? 'test' : 'source',
      fingerprint:
        outlines.get(file)?.fingerprint ??
        (isSourceFile(file) ? fileFingerprint(text, file) : hash(text.replaceAll('\r\n', '\n'))),
    })
  }

  function helpersOf({ file, project = '' }: TestRun): string {
    const reached = reachedFrom([file, ...(setupFiles.get(project) ?? [])], (importer) =>
      imports.get(importer)?.filter((imported) => files.get(imported)?.role === 'test'),
    )
    reached.delete(file)
    return [...reached]
      .flatMap((helper) => files.get(helper)?.fingerprint ?? [])
      .sort()
      .join()
  }

  const readers = new Map<string, (titles: string[]) => string>()
  const tests = profile.tests.map((test): TestRun => {
    const outline = outlines.get(test.file)
    if (!outline) return test
    const key = `${test.file}\0${test.project}`
    const read = obtain(readers, key, () => fingerprintsByTitle(outline, titles.get(test.file)!, helpersOf(test)))
    const random =
      generating.has(test.file) &&
      ![test.file, ...(setupFiles.get(test.project ?? '') ?? [])].some((file) => seeding.has(file))
    return { ...test, ...(random && { random }), fingerprint: read(test.titles) }
  })
  return { ...profile, tests, files: [...files.keys()].sort().map((file) => files.get(file)!) }
}

/** A test with a computed title may come from any call that no plain title accounts for, or else from anywhere. */
export function fingerprintsByTitle(
  outline: TestOutline,
  ran: string[][],
  helpers: string,
): (titles: string[]) => string {
  const seen = new Set<string | undefined>(ran.flat())
  const byTitle = new Map<string | undefined, OutlinedTest[]>()
  for (const test of outline.tests) addTo(byTitle, seen.has(test.titles.at(-1)) ? test.titles.at(-1) : undefined, test)
  return (titles) => {
    const namesakes = byTitle.get(titles.at(-1)) ?? byTitle.get(undefined) ?? [outline]
    // A title that no test has, such as that of `describe.each`, is a pattern and may fit any suite.
    const isInSuites = (test: OutlinedTest | TestOutline): boolean =>
      'titles' in test &&
      test.titles.slice(0, -1).every((title) => !seen.has(title) || titles.slice(0, -1).includes(title!))
    const inSuites = namesakes.filter(isInSuites)
    return hash(helpers + (inSuites.length > 0 ? inSuites : namesakes).map(({ fingerprint }) => fingerprint).join(''))
  }
}
