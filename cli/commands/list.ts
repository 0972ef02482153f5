import fs from 'node:fs'
import path from 'node:path'
import { findTargets } from '../../plugin/targets/catalog.ts'
import { isSourceFile, isTestPath, relativePath } from '../../plugin/targets/file-names.ts'
import { parseSelector } from '../../plugin/targets/selector.ts'
import { SourceCache } from '../../plugin/targets/source-cache.ts'
import { lineAt, type SourceFile } from '../../plugin/targets/source-file.ts'
import { oneLine } from '../../common/safe-text.ts'
import { CerError } from '../../common/error.ts'
import { defineCommand, exitCodes } from '../command.ts'
import { withProgress } from '../progress.ts'

const isFolder = (place: string): boolean => fs.existsSync(place) && fs.statSync(place).isDirectory()

/** A pattern may be a target as it stands. Else it is a file, a folder, a glob of paths or a part of a name. */
function toSelector(root: string, pattern: string): string {
  const place = path.resolve(root, pattern)
  if (isFolder(place)) return place === root ? '*' : `${relativePath(root, place)}/**#*`
  if (fs.existsSync(place) && isSourceFile(pattern)) return `${relativePath(root, place)}#*`
  if (pattern.startsWith('#')) return `*.${pattern}*`
  if (pattern.includes('#') || parseSelector(pattern).line !== undefined) return pattern
  if (pattern.includes('/') || isSourceFile(pattern)) return `${pattern}#*`
  return /[*?{]/.test(pattern) ? pattern : `*${pattern}*`
}

export default defineCommand({
  usage: 'list [pattern] [options]',
  description:
    'Prints the functions that can be targets, one a line, as `run` and the config take them.\n' +
    'The pattern is a part of a name, a file, a folder, a line such as src/app.ts:12, or a target with globs.',
  operands: { min: 0, max: 1 },
  options: {
    root: { value: 'folder', default: '.', description: "Vitest's root" },
    lines: { description: "Add a tab and each function's line" },
    tests: { description: 'Include test files and their helpers, also where the pattern does not point at them' },
  },
  examples: ['list', 'list src/parser', 'list parse', `list 'src/**#Account.*'`],
  async run({ operands: [pattern = '.'], options }) {
    if (!isFolder(options.root)) throw new CerError(`There is no folder ${options.root}.`)
    const root = fs.realpathSync(options.root)
    const selector = toSelector(root, pattern)
    const { files, misses } = await withProgress((progress) => {
      class Sources extends SourceCache {
        override parse(file: string, text?: string): SourceFile {
          progress.reading(file, 0)
          return super.parse(file, text)
        }
      }
      return findTargets(root, [selector], new Sources(root))
    })
    if (files.size === 0) throw new CerError(misses[0] ?? `No function fits "${pattern}".`)
    const withTests = options.tests || isTestPath(parseSelector(selector).path ?? '')
    const listed = [...files.values()].filter(({ source }) => withTests || !isTestPath(source.file))
    if (listed.length === 0)
      throw new CerError(`Only functions in test files fit "${pattern}". Add --tests to list them.`)
    const rows = listed.flatMap(({ source, targets }) =>
      targets.map(({ id, start }) => oneLine(id) + (options.lines ? `\t${lineAt(source, start)}` : '')),
    )
    console.log(rows.join('\n'))
    return exitCodes.done
  },
})
