import fs from 'node:fs'
import { onBothSides, pairFunctions } from '../../reporter/profile/pairing.ts'
import type { Definition, Pairing, Sides } from '../../reporter/profile/pairing.ts'
import { isSourceFile, isTestPath, relativePath } from '../targets/file-names.ts'
import { type SourceFunction, standsAlone } from '../targets/functions.ts'
import { hash } from '../targets/hash.ts'
import { parseSourceFile, type SourceFile } from '../targets/source-file.ts'
import { codeOf } from './code-tokens.ts'
import { baseContents, differingFiles, isLink } from './differing-files.ts'
import { topOf } from './git.ts'

const NOT_THE_PROGRAM = /^\.\.\/|(?:^|\/)(?:node_modules|dist|coverage)\/|(?:^|\/)vite(?:st)?\.[^/]*config\.|\.min\.js$/

/** Its `fingerprint` is of the code that runs, so types make no difference. */
export interface Version extends Definition {
  source: SourceFile
  definition: SourceFunction
}

/** An inline callback, like that of `map`, is compared as part of the function around it. */
export function hasOwnVersion(definition: SourceFunction): boolean {
  return standsAlone(definition) || definition.role === 'handed'
}

export function versionsIn(source: SourceFile): Version[] {
  return source.functions.filter(hasOwnVersion).map((definition) => {
    const { id, name, bareName, node, start, end } = definition
    const [fingerprint, text] = [hash(codeOf(node)), source.text.slice(start, end)]
    return { id, file: source.file, name, bareName, fingerprint, text, source, definition }
  })
}

export function pairVersions(sources: Sides<SourceFile[]>): Pairing<Version> {
  return pairFunctions(onBothSides(sources, (files) => files.flatMap(versionsIn)))
}

/** The functions of every file under `root` that differs between a commit and the working tree, paired up. */
export function pairWithCommit(root: string, commit: string): Pairing<Version> {
  const nameOf = (file: string): string => relativePath(fs.realpathSync.native(root), file)
  const files = differingFiles(topOf(root), commit).filter((each) => {
    const file = nameOf(each.path)
    return isSourceFile(file) && !isTestPath(file) && !NOT_THE_PROGRAM.test(file) && !isLink(each)
  })
  const parse = (file: string, content: Buffer): SourceFile => parseSourceFile(nameOf(file), content.toString())
  return pairVersions({
    base: [...baseContents(files)].map(([file, content]) => parse(file, content)),
    head: files.filter(({ inHead }) => inHead).map(({ path }) => parse(path, fs.readFileSync(path))),
  })
}

/** The functions in the working tree that are new or edited. One that only moved is neither. */
export function changedFunctions({ pairs, only }: Pairing<Version>): Version[] {
  const edited = pairs.filter(({ base, head }) => base.fingerprint !== head.fingerprint).map(({ head }) => head)
  return [...edited, ...only.head].filter(({ definition }) => standsAlone(definition))
}
