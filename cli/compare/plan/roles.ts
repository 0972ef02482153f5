// What a file that differs is to the tests.
import fs from 'node:fs'
import path from 'node:path'
import { baseContents, type DifferingFile, isLink } from '../../../plugin/changed/differing-files.ts'
import { isLockFile } from '../../../plugin/changed/package-managers.ts'
import { isSourceFile, isTestPath, relativePath } from '../../../plugin/targets/file-names.ts'
import { IMPORTS_VITEST } from '../../../plugin/targets/test-code.ts'
import type { Sides } from '../../../reporter/profile/pairing.ts'
import type { Survey, Texts } from '../side/messages.ts'

/** Only `source` is another on the base's side. An `inert` file cannot affect a test. */
export type Role = 'source' | 'test' | 'data' | 'config' | 'dependencies' | 'inert'

export interface Change extends DifferingFile {
  /** From the Vitest root. */
  file: string
  role: Role
  /** For source, JSON and lock files. */
  texts: Sides<string | undefined>
}

const PROSE =
  /\.(?:mdx?|markdown|rst|adoc|d\.[cm]?ts|png|jpe?g|gif|svg|webp|ico)$|^(?:licen[cs]e|notice|authors|codeowners)(?:\.txt)?$/i
const TOOL_FILE =
  /^\.?(?:git|editorconfig|npmignore|docker|eslint|prettier|oxlint|oxfmt|biome|stylelint|commitlint|renovate|knip|typedoc|cspell|jsr\.json)/i
const TOOL_FOLDER =
  /^(?:(?!(?:src|app)\/)[^/]+\/)*(?:\.(?:github|gitlab|vscode|idea|husky|changeset|circleci|devcontainer)|docs?|bench(?:marks?)?|examples?|playground)\//
const CONFIG =
  /^(?:vite(?:st)?\.(?:.+\.)?(?:config|workspace)\.|[jt]sconfig.*\.json$|package\.json$|\.env|\.(?:babel|swc)rc)/

const DEPENDENCY_KEYS = /ependencies$|^(?:overrides|resolutions|pnpm)$/
const RESOLUTION_KEYS = /^(?:type|main|module|browser|exports|imports)$/

export function changesOf(files: DifferingFile[], survey: Survey): Change[] {
  const hasText = (each: DifferingFile): boolean =>
    (isSourceFile(each.path) || each.path.endsWith('.json') || isLockFile(each.path)) && !isLink(each)
  const contents = baseContents(files.filter(hasText))
  const testFiles = new Set(survey.testFiles.flatMap(({ file, setupFiles }) => [file, ...setupFiles]))
  const usedPackages = new Set([...survey.imports.keys()].filter(isOutside).map((file) => packageOf(file, survey.root)))

  function roleOf(file: string, texts: Change['texts']): Role {
    const name = path.posix.basename(file)
    const text = texts.head ?? texts.base
    const isImported = survey.imports.has(file)
    const isAbove = /^(?:\.\.\/)+[^/]+$/.test(file)
    if (!isImported && isOutside(file) && !isAbove && !usedPackages.has(packageOf(file, survey.root))) return 'inert'
    if (
      !isImported &&
      (PROSE.test(name) || (TOOL_FILE.test(name) && !/\//.test(file.replaceAll('../', ''))) || TOOL_FOLDER.test(file))
    )
      return 'inert'
    // A file with in-source tests is a test file too.
    const isInSource = text?.includes('import.meta.vitest') === true
    if (isTestPath(file) || (testFiles.has(file) && !isInSource) || IMPORTS_VITEST.test(text ?? '')) return 'test'
    if (isLockFile(file)) return sameLock(texts) ? 'inert' : 'dependencies'
    if (name === 'package.json') {
      if (keysDiffer(texts, DEPENDENCY_KEYS)) return 'dependencies'
      if (keysDiffer(texts, RESOLUTION_KEYS)) return 'config'
      return isImported && texts.base !== undefined ? 'source' : 'inert'
    }
    if (!isImported && (CONFIG.test(name) || survey.configFiles.includes(file))) return 'config'
    return text !== undefined && (isSourceFile(file) || isImported || texts.head === undefined) ? 'source' : 'data'
  }

  return files.map((each) => {
    const file = relativePath(survey.root, each.path)
    const head = each.inHead && hasText(each) ? fs.readFileSync(each.path, 'utf8') : undefined
    const texts = { base: contents.get(each.path)?.toString(), head }
    return { ...each, file, texts, role: roleOf(file, texts) }
  })
}

/** What Vite must serve for these files to be the base's. */
export function baseTextsOf(changes: Change[]): Texts {
  const served = changes.filter(({ texts }) => (texts.base ?? texts.head) !== undefined)
  return new Map(served.map(({ file, texts }) => [file, texts.base ?? null]))
}

function isOutside(file: string): boolean {
  return file.startsWith('../')
}

function packageOf(file: string, root: string): string {
  const folder = path.dirname(path.resolve(root, file))
  return fs.existsSync(path.join(folder, 'package.json')) || folder === path.dirname(folder)
    ? folder
    : packageOf(folder, root)
}

/** npm's lock file also has the project's own version, in its first lines. */
function sameLock({ base, head }: Change['texts']): boolean {
  const bare = (text?: string): string | undefined =>
    text
      ?.replaceAll('\r\n', '\n')
      .replace(/^\{[^]*?"": \{/, (start) => start.replace(/"version": ".*"/, ''))
      .replace(/("": \{\s*(?:"name": ".*",\s*)?)"version": ".*"/, '$1')
  return bare(base) === bare(head)
}

function keysDiffer({ base, head }: Change['texts'], keys: RegExp): boolean {
  const part = (text = '{}'): string => {
    try {
      return JSON.stringify(Object.entries(JSON.parse(text.trim()) as object).filter(([key]) => keys.test(key)))
    } catch {
      return text
    }
  }
  return part(base) !== part(head)
}
