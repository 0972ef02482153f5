import fs from 'node:fs'
import path from 'node:path'
import { onBothSides, pairFunctions } from '../../reporter/profile/pairing.ts'
import type { Definition, Pairing, Sides } from '../../reporter/profile/pairing.ts'
import { isSourceFile, isTestPath } from '../targets/file-names.ts'
import { standsAlone } from '../targets/functions.ts'
import { parseSourceFile } from '../targets/source-file.ts'
import { gitList, readBlobs } from './git.ts'

const NOT_THE_PROGRAM = /(?:^|\/)(?:node_modules|dist|coverage)\/|(?:^|\/)vite(?:st)?\.[^/]*config\.|\.min\.js$/

/** The functions of every file under `root` that differs between a commit and the working tree, paired up. */
export function pairWithCommit(root: string, commit: string): Pairing<Definition> {
  return pairFunctions(onBothSides(changedTexts(root, commit), (texts) => [...texts].flatMap(definitionsIn)))
}

/** The functions in the working tree that are new or edited. One that only moved is neither. */
export function changedFunctions({ pairs, only }: Pairing<Definition>): Definition[] {
  const edited = pairs.filter(({ base, head }) => base.fingerprint !== head.fingerprint).map(({ head }) => head)
  return [...edited, ...only.head]
}

function definitionsIn([file, text]: [string, string]): Definition[] {
  return parseSourceFile(file, text)
    .functions.filter(standsAlone)
    .map(({ id, name, bareName, fingerprint, start, end }) => {
      return { id, file, name, bareName, fingerprint, text: text.slice(start, end) }
    })
}

function changedTexts(root: string, commit: string): Sides<Map<string, string>> {
  const matters = (file: string): boolean => isSourceFile(file) && !isTestPath(file) && !NOT_THE_PROGRAM.test(file)
  const files = gitList(root, 'ls-files', '-z', '--others', '--exclude-standard').filter(matters)
  const blobs = new Map<string, string>()

  // Unlike `git diff`, this never writes the index. It prints `:mode mode hash hash status` and then the path.
  const fields = gitList(root, 'diff-index', '-z', '--relative', '--no-renames', commit, '--')
  for (let index = 0; index < fields.length; index += 2) {
    const [mode, , hash] = fields[index].split(' ')
    const file = fields[index + 1]
    if (!matters(file)) continue
    files.push(file)
    if (mode.startsWith(':100')) blobs.set(file, hash)
  }

  const baseTexts = readBlobs(root, [...blobs.values()])
  const present = files.filter((file) => isPlainFile(path.join(root, file)))
  return {
    base: new Map([...blobs.keys()].map((file, index) => [file, baseTexts[index]])),
    head: new Map(present.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')])),
  }
}

/** Git holds only the name that a link leads to, so a link has no text to compare. */
function isPlainFile(file: string): boolean {
  return fs.existsSync(file) && fs.lstatSync(file).isFile()
}
