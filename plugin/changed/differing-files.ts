import fs from 'node:fs'
import path from 'node:path'
import { addTo } from '../../common/maps.ts'
import { isSourceFile } from '../targets/file-names.ts'
import { git, gitList, readBlobs } from './git.ts'

const SUBMODULE = '160000'
const LINK = '120000'

/** A file that a commit and the working tree do not have alike. */
export interface DifferingFile {
  /** Absolute. */
  path: string
  /** Where git keeps the commit's version, if the commit has one. */
  blob: { repository: string; hash: string; mode: string } | undefined
  inHead: boolean
}

/** Submodules are looked into. Of the files that git does not track yet, only source files count. */
export function differingFiles(repository: string, commit: string): DifferingFile[] {
  const found = new Map<string, DifferingFile>()
  const add = (name: string, blob: DifferingFile['blob']): void => {
    const file = path.join(repository, name)
    const inHead = fs.existsSync(file) && !fs.lstatSync(file).isDirectory()
    if (blob || inHead) found.set(name, { path: file, blob, inHead })
  }
  for (const name of gitList(repository, 'ls-files', '-z', '--others', '--exclude-standard')) {
    if (isSourceFile(name) && !/(?:^|\/)node_modules\//.test(name)) add(name, undefined)
  }

  // Unlike `git diff`, this never writes the index. It prints `:mode mode hash hash status` and then the path.
  const fields = gitList(repository, 'diff-index', '-z', '--no-renames', '--ignore-submodules=none', commit, '--')
  const inSubmodules: DifferingFile[] = []
  for (let index = 0; index < fields.length; index += 2) {
    const [mode, headMode, hash] = fields[index].slice(1).split(' ')
    const name = fields[index + 1]
    const folder = path.join(repository, name)
    if (mode !== SUBMODULE && headMode !== SUBMODULE) {
      add(name, Number(mode) === 0 ? undefined : { repository, hash, mode })
    } else if (fs.existsSync(path.join(folder, '.git'))) {
      inSubmodules.push(...differingFiles(folder, mode === SUBMODULE ? hash : emptyTree(folder)))
    }
  }
  for (const name of merelyTouched(repository, found)) found.delete(name)
  return [...found.values(), ...inSubmodules]
}

function emptyTree(repository: string): string {
  return git(repository, ['hash-object', '-t', 'tree', '--stdin'], { input: '' }).toString().trim()
}

/** `diff-index` also lists a file whose date alone has changed. */
function merelyTouched(repository: string, files: Map<string, DifferingFile>): string[] {
  const doubtful = [...files].filter(
    ([name, { blob, inHead, path: file }]) => blob && inHead && !/^"|[\r\n]/.test(name) && fs.lstatSync(file).isFile(),
  )
  const input = doubtful.map(([name]) => `${name}\n`).join('')
  const hashes = git(repository, ['hash-object', '--stdin-paths'], { input }).toString().split('\n')
  return doubtful.filter(([, { blob }], index) => blob!.hash === hashes[index]).map(([name]) => name)
}

/** Git holds only the name that a link leads to, so a link has no text to compare. */
export function isLink({ path: file, blob, inHead }: DifferingFile): boolean {
  return blob?.mode === LINK || (inHead && fs.lstatSync(file).isSymbolicLink())
}

/** What the commit has in each of the files, by path. */
export function baseContents(files: DifferingFile[]): Map<string, Buffer> {
  const byRepository = new Map<string, DifferingFile[]>()
  for (const file of files) if (file.blob) addTo(byRepository, file.blob.repository, file)
  const contents = new Map<string, Buffer>()
  for (const [repository, own] of byRepository) {
    const hashes = own.map(({ blob }) => blob!.hash)
    readBlobs(repository, hashes).forEach((blob, index) => contents.set(own[index].path, blob))
  }
  return contents
}
