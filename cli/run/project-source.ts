// What `run` records when it is given no target.
import { spawnSync } from 'node:child_process'
import { globSync } from 'tinyglobby'
import { CerError } from '../../common/error.ts'
import { withoutRepository } from '../../plugin/changed/git.ts'
import { isFunction } from '../../plugin/targets/ast.ts'
import { isSourceFile, isTestPath, SOURCE_EXTENSIONS } from '../../plugin/targets/file-names.ts'
import { SourceCache } from '../../plugin/targets/source-cache.ts'

const NEVER_SOURCE = ['**/{node_modules,dist,coverage}/**', '**/*.min.js']
/** What stands beside a program. Inside a `src` or `app` folder, the same names are part of it. */
const BESIDE =
  /^(?:(?!(?:src|app)\/)[^/]+\/)*(?:(?:build|out|docs?|website|examples?|demos?|playground|scripts|bench(?:marks?)?|e2e|public|vendor)\/|[^/]+\.config\.(?:\w+\.)*\w+$)/
/** Where the root has a `src` folder, only these count beside it. */
const SOURCE_FOLDER = /^(?:lib|apps?|server|api|pages|packages)\/|(?:^|\/)src\//
const STORY = /\.stories\.\w+$/

/** Nothing outside a repository, or without git. */
function ignoredByGit(root: string, files: string[]): Set<string> {
  const { stdout } = spawnSync('git', ['check-ignore', '-z', '--stdin'], {
    cwd: root,
    input: files.join('\0'),
    env: withoutRepository(process.env),
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  return new Set(stdout?.split('\0'))
}

/** A selector for each file of the program that has functions. */
export function projectSource(root: string): string[] {
  const found = globSync(`**/*.${SOURCE_EXTENSIONS}`, { cwd: root, ignore: NEVER_SOURCE }).filter(
    // A selector cannot name a path with a `#`.
    (file) => isSourceFile(file) && !isTestPath(file) && !BESIDE.test(file) && !STORY.test(file) && !file.includes('#'),
  )
  const files = found.some((file) => file.startsWith('src/')) ? found.filter((file) => SOURCE_FOLDER.test(file)) : found
  const ignored = ignoredByGit(root, files)
  // A project that lies in an ignored folder is ignored as a whole.
  const kept = files.every((file) => ignored.has(file)) ? files : files.filter((file) => !ignored.has(file))
  const sources = new SourceCache(root)
  const selectors = kept
    .filter((file) => sources.parse(file).functions.some(({ node }) => isFunction(node)))
    .map((file) => `./${file}#*`)
  if (selectors.length === 0) throw new CerError(`No source with functions was found in ${root}. Name a target.`)
  return selectors
}
