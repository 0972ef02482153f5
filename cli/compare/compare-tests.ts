// Where no source differs, the base's tests are set against the head's, to see what the change newly covers.
import fs from 'node:fs'
import path from 'node:path'
import { versionsIn } from '../../plugin/changed/changed-functions.ts'
import { isSourceFile, isTestPath } from '../../plugin/targets/file-names.ts'
import { standsAlone } from '../../plugin/targets/functions.ts'
import { parseSourceFile } from '../../plugin/targets/source-file.ts'
import { mergeProfiles } from '../../reporter/profile/merge.ts'
import type { TestEnding } from '../../reporter/profile/model.ts'
import type { Compared, Comparing } from './comparing.ts'
import { noEvidence } from './judge/evidence.ts'
import { importedBy, testFilesReaching } from './plan/reach.ts'
import { baseTextsOf, type Change } from './plan/roles.ts'
import { type FileResult, keyOfFile } from './side/messages.ts'
import { run } from './trials.ts'

/** Of the source files that the changed tests load, the nearest are watched. */
const MOST_FILES = 40

export async function compareTests(comparing: Comparing, changes: Change[]): Promise<Compared> {
  const { survey, first, start, here } = comparing
  const affected = testFilesReaching(
    survey,
    changes.map(({ file }) => file),
  )
  const testCode = new Set(survey.testFiles.flatMap(({ file, setupFiles }) => [file, ...setupFiles]))
  const sources = [
    ...importedBy(
      affected.map(({ file }) => file),
      survey,
    ),
  ]
    .filter(
      (file) =>
        isSourceFile(file) && !isTestPath(file) && !testCode.has(file) && fs.existsSync(path.join(survey.root, file)),
    )
    .filter((file) => !changes.some((change) => change.file === file))
    .slice(0, MOST_FILES)
  const functions = sources
    .flatMap((file) => versionsIn(parseSourceFile(file, fs.readFileSync(path.join(survey.root, file), 'utf8'))))
    .flatMap(({ id, file, definition }) => (standsAlone(definition) ? { id, file } : []))
  const reaching = testFilesReaching(
    survey,
    affected.map(({ file }) => file),
    [...sources, ...comparing.requiredFiles],
  )
  const testFiles = reaching.filter(({ isChosen }) => isChosen)
  if (testFiles.length > 0)
    console.error(`Running ${testFiles.length} of ${survey.testFiles.length} test files. No source differs.`)
  const order = { functions, texts: new Map(), differing: [] }
  const head = await first.run(start, { ...order, testFiles })
  const endings = head.files.flatMap(failuresIn)
  if (endings.length > 0) process.stderr.write(first.output)

  const baseTests = baseTextsOf(changes)
  const isAffected = new Set(affected.map(keyOfFile))
  const again = head.files.filter((each) => isAffected.has(keyOfFile(each)) && baseTests.get(each.file) !== null)
  const deleted = changes
    .filter(({ inHead, file }) => !inHead && /\.(?:test|spec)\.\w+$/.test(file) && (survey.shard?.index ?? 1) === 1)
    .flatMap(({ file }) => (affected.length > 0 ? { file, project: affected[0].project } : []))
  const runner = { ground: here, start: { ...start, isFirst: false, targets: survey.exclusions }, order }
  const base =
    again.length + deleted.length > 0 && functions.length > 0
      ? await run(runner, [...again, ...deleted], baseTests)
      : undefined

  const kept = head.files.filter((each) => !isAffected.has(keyOfFile(each)))
  const parts = [...kept, ...(base?.files ?? [])].map(({ profile }) => profile)
  const failed = [...head.files, ...(base?.files ?? [])].filter(({ state }) => state === 'lost' || state === 'unloaded')
  return {
    profiles: { base: mergeProfiles([{ ...head.profile, targets: [], tests: [] }, ...parts]), head: head.profile },
    reaching,
    findings: { ...noEvidence(), endings, gaps: failed.map(({ file }) => ({ kind: 'not-run', subject: file })) },
  }
}

/** The same source runs the same tests in the same way, so a failure is one of both sides. */
function failuresIn({ file, project, state, tests }: FileResult): TestEnding[] {
  const ofFile = { file, project: project || undefined }
  const failed = tests.filter((test) => test.state === 'failed').map(({ name, line }) => ({ name, ...ofFile, line }))
  return [...failed, ...(state === 'failed' ? [ofFile] : [])].map((test) => ({
    test,
    base: 'failed',
    head: 'failed',
    edited: false,
  }))
}
