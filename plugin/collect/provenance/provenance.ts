// What a comparison needs in order to tell a change in the code from a change in the tests.
import type { Vitest } from 'vitest/node'
import { obtain } from '../../../common/maps.ts'
import type { LoadedFile, Profile, TestRun } from '../../../reporter/profile/model.ts'
import { findLockFile } from '../../changed/package-managers.ts'
import { isSourceFile, isTestPath, relativePath } from '../../targets/file-names.ts'
import { hash } from '../../targets/hash.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { importGraph, reachedFrom } from '../suite/import-graph.ts'
import { fileFingerprint, outlineTests, type TestOutline } from './test-outline.ts'

const IMPORTS_VITEST = /\bfrom\s*["']vitest["']/
const IMPORTS_GENERATOR = /\bfrom\s*["'](?:fast-check|@fast-check\/vitest|@faker-js\/faker|chance)["'/]/

/** The profile with its `files`, and a fingerprint for each test. */
export function withProvenance(profile: Profile, vitest: Vitest, sources: SourceCache): Profile {
  const { root } = sources
  const imports = importGraph(vitest)
  const setupFiles = new Map(
    vitest.projects.map(({ name, config }) => [name, config.setupFiles.map((file) => relativePath(root, file))]),
  )
  const titles = new Map<string, Set<string>>()
  for (const test of profile.tests) obtain(titles, test.file, () => new Set()).add(test.titles.at(-1)!)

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
    ...(lockFile ? [relativePath(root, lockFile.path)] : []),
  ])) {
    // Virtual modules are in the graph too.
    if (!sources.exists(file)) continue
    const text = sources.text(file)
    if (titles.has(file)) outlines.set(file, outlineTests(text))
    const isTestCode = setUp.has(file) || isTestPath(file) || (isSourceFile(file) && IMPORTS_VITEST.test(text))
    if (titles.has(file) && IMPORTS_GENERATOR.test(text)) generating.add(file)
    if ((titles.has(file) || setUp.has(file)) && /seed/i.test(text)) seeding.add(file)
    files.set(file, {
      file,
      role: isTestCode || titles.has(file) ? 'test' : 'source',
      fingerprint:
        outlines.get(file)?.fingerprint ??
        (isSourceFile(file) ? fileFingerprint(text) : hash(text.replaceAll('\r\n', '\n'))),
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

  const readers = new Map<string, (title: string) => string>()
  const tests = profile.tests.map((test): TestRun => {
    const outline = outlines.get(test.file)
    if (!outline) return test
    const key = `${test.file}\0${test.project}`
    const read = obtain(readers, key, () => fingerprintsByTitle(outline, titles.get(test.file)!, helpersOf(test)))
    const random =
      generating.has(test.file) &&
      ![test.file, ...(setupFiles.get(test.project ?? '') ?? [])].some((file) => seeding.has(file))
    return { ...test, ...(random && { random }), fingerprint: read(test.titles.at(-1)!) }
  })
  return { ...profile, tests, files: [...files.keys()].sort().map((file) => files.get(file)!) }
}

/** A test with a computed title may come from any call that no plain title accounts for, or else from anywhere. */
export function fingerprintsByTitle(
  outline: TestOutline,
  titles: Set<string>,
  helpers: string,
): (title: string) => string {
  const byTitle = new Map<string | undefined, string>()
  for (const { title, fingerprint } of outline.tests) {
    const key = title !== undefined && titles.has(title) ? title : undefined
    byTitle.set(key, (byTitle.get(key) ?? '') + fingerprint)
  }
  const computed = hash(helpers + (byTitle.get(undefined) ?? outline.fingerprint))
  return (title) => (byTitle.has(title) ? hash(helpers + byTitle.get(title)!) : computed)
}
