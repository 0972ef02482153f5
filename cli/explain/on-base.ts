// Runs the tests that are explained on the source of another commit, in place.
import fs from 'node:fs'
import path from 'node:path'
import { printable } from '../../common/safe-text.ts'
import { changedFunctions, pairWithCommit } from '../../plugin/changed/changed-functions.ts'
import { baseContents, differingFiles, isLink } from '../../plugin/changed/differing-files.ts'
import { mergeBase, topOf } from '../../plugin/changed/git.ts'
import type { ExplainSettings } from '../../plugin/protocol/explaining.ts'
import { isSourceFile, isTestPath, relativePath } from '../../plugin/targets/file-names.ts'
import { IMPORTS_VITEST } from '../../plugin/targets/test-code.ts'
import type { WatchedTest } from '../../reporter/explain/model.ts'
import { OtherTexts } from '../compare/side/other-texts.ts'
import type { Texts } from '../compare/side/messages.ts'
import { type Query, queryOf } from './query.ts'
import { runWatched, type WatchedRun } from './run-watched.ts'

/** The second run shows what varies by itself. */
const RUNS_ON_BASE = 2

/** As `runWatched`, and each test also has its runs on the base. */
export async function runWithBase(
  ref: string,
  settings: ExplainSettings,
  query: Query | undefined,
  vitestArguments: string[],
): Promise<WatchedRun> {
  const [top, commit] = [topOf('.'), mergeBase(process.cwd(), ref)]
  const differing = changedFunctions(pairWithCommit(top, commit)).map(({ file }) => path.join(top, file))
  const onHead = new OtherTexts()
  onHead.serve(top, new Map(), differing)
  const run = await runWatched(settings, query, vitestArguments, () => onHead.plugins())

  const onBase = new OtherTexts()
  onBase.serve(top, sourceOfBase(top, commit), differing)
  for (const watched of run.tests) {
    const own = query ?? queryOf(watched.test.name)
    const narrowed = query ? vitestArguments : [path.resolve(run.root, watched.test.file), ...vitestArguments]
    const runs: WatchedTest[] = []
    for (let round = 0; round < RUNS_ON_BASE && runs.length === round; round++) {
      runs.push(...(await runWatched({ ...settings, wanted: own.wanted }, own, narrowed, () => onBase.plugins())).tests)
    }
    watched.base = { commit, runs }
  }
  const unserved = OtherTexts.unserved(onBase.compiled, onHead.compiled)
  if (unserved)
    console.error(
      `vitest-cer: A plugin may have read ${printable(relativePath(run.root, unserved))} from disk, and not the base's version.`,
    )
  return run
}

function sourceOfBase(top: string, commit: string): Texts {
  const files = differingFiles(top, commit).filter((each) => {
    const name = relativePath(top, each.path)
    return (isSourceFile(name) || name.endsWith('.json')) && !isTestPath(name) && !isLink(each)
  })
  const contents = baseContents(files)
  const isHelper = (file: string): boolean => fs.existsSync(file) && IMPORTS_VITEST.test(fs.readFileSync(file, 'utf8'))
  return new Map(
    files
      .filter((each) => !isHelper(each.path))
      .map((each) => [each.path, contents.get(each.path)?.toString() ?? null]),
  )
}
