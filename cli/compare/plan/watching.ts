// From the source files that differ to the functions to watch, and to what cannot be watched.
import fs from 'node:fs'
import path from 'node:path'
import type { Node } from 'oxc-parser'
import { obtain } from '../../../common/maps.ts'
import { pairVersions, type Version, versionsIn } from '../../../plugin/changed/changed-functions.ts'
import { filesWithWords } from '../../../plugin/changed/git.ts'
import { type Read, Readers } from '../../../plugin/changed/readers.ts'
import { exported, type TopLevelPart, topLevelParts } from '../../../plugin/changed/top-level.ts'
import { isComponent } from '../../../plugin/targets/component.ts'
import { isSourceFile, isTestPath, relativePath } from '../../../plugin/targets/file-names.ts'
import { lineAt, parseSourceFile, type SourceFile } from '../../../plugin/targets/source-file.ts'
import type { Unwatched, WatchedFunction } from '../../../reporter/profile/model.ts'
import { onBothSides, pairBy, type Sides } from '../../../reporter/profile/pairing.ts'
import type { Survey } from '../side/messages.ts'
import type { Change } from './roles.ts'

export interface Watched extends Partial<Sides<Version>> {
  why: WatchedFunction['why']
  binding?: string
}

/** A top-level binding that differs, and where the head's functions read it. */
export interface Binding {
  file: string
  line: number
  name: string
  reads: { version: Version; node: Node }[]
}

export interface Watching {
  /** The source files that differ in what runs. */
  files: Change[]
  /** Nothing differs but the bodies of functions and what is new, so only a call can tell the sides apart. */
  isInBodies: boolean
  functions: Watched[]
  bindings: Binding[]
  unwatched: Unwatched[]
  /** The functions of the differing files that both sides have, watched or not. */
  pairs: Sides<Version>[]
}

export function planWatching(changes: Change[], survey: Survey, top: string): Watching {
  return new Planner(changes, survey, top).plan()
}

class Planner {
  readonly #changes: Change[]
  readonly #survey: Survey
  readonly #top: string
  readonly #sources: Sides<Map<string, SourceFile>> = { base: new Map(), head: new Map() }
  readonly #versions = new Map<SourceFile, Version[]>()
  readonly #formerly = new Map<string, Version>()
  readonly #functions = new Map<string, Watched>()
  readonly #differing = new Set<string>()
  readonly #bindings: Binding[] = []
  readonly #unwatched: Unwatched[] = []
  readonly #holders = new Map<string, SourceFile[]>()
  #isInBodies = true
  readonly #readers = new Readers(
    (word) => this.#filesWith(word),
    (read) => this.#functionsAround(read).length > 0,
  )

  constructor(changes: Change[], survey: Survey, top: string) {
    this.#changes = changes.filter(({ role }) => role === 'source')
    this.#survey = survey
    this.#top = top
  }

  plan(): Watching {
    const parsed = this.#changes.filter((change) => isSourceFile(change.file) && this.#parse(change))
    const { pairs, only } = pairVersions(onBothSides(this.#sources, (sources) => [...sources.values()]))
    for (const { base, head } of pairs) {
      this.#formerly.set(head.id, base)
      // One that moved to another file may find other things under the same names there.
      if (base.fingerprint !== head.fingerprint || base.file !== head.file) this.#watch({ why: 'edited', base, head })
    }
    for (const head of only.head) this.#watch({ why: 'added', head })
    for (const base of only.base) this.#watch({ why: 'removed', base })
    for (const { file } of parsed) this.#compareTopLevel(file)
    for (const change of this.#changes) if (!isSourceFile(change.file)) this.#compareJson(change)
    // What a function hands out to be called later can depend on anything in it.
    for (const { head: outer } of [...this.#functions.values()].filter(({ base, head }) => base && head)) {
      const inner = this.#versionsOf(outer!.source).filter(({ definition }) =>
        encloses(outer!.definition.node, definition.node),
      )
      for (const version of inner) this.#watchUnedited(version, 'inner')
    }

    const unimported = this.#changes.filter(
      ({ file, inHead }) => inHead && this.#differing.has(file) && !this.#mayLoad(file),
    )
    const isLeftOut = (file: string | undefined): boolean => unimported.some((change) => change.file === file)
    return {
      isInBodies: this.#isInBodies && only.base.length === 0,
      files: this.#changes.filter(({ file }) => this.#differing.has(file)),
      functions: [...this.#functions.values()].filter(({ base, head }) => !isLeftOut((head ?? base)!.file)),
      bindings: this.#bindings.filter(({ file }) => !isLeftOut(file)),
      unwatched: [
        ...this.#unwatched.filter(({ file, reason }) => reason === 'syntax' || !isLeftOut(file)),
        ...unimported.map(({ file }): Unwatched => ({ reason: 'not-imported', file })),
      ],
      pairs,
    }
  }

  /** A file that does not parse has no functions that could be compared, on either side. */
  #parse({ file, texts }: Change): boolean {
    const sources = onBothSides(texts, (text) => (text === undefined ? undefined : parseSourceFile(file, text)))
    if ((sources.head?.syntaxError ?? sources.base?.syntaxError) !== undefined) {
      this.#cannotWatch({ reason: 'syntax', file })
      return false
    }
    for (const side of ['base', 'head'] as const) if (sources[side]) this.#sources[side].set(file, sources[side])
    const { base, head } = onBothSides(sources, (source) => source && isComponent(file) && markupOf(source))
    if (head && base !== head) this.#cannotWatch({ reason: 'markup', file })
    return true
  }

  #compareTopLevel(file: string): void {
    const source = this.#sources.head.get(file)
    const parts = onBothSides(this.#sources, (sources) => (sources.has(file) ? topLevelParts(sources.get(file)!) : []))
    const { only } = pairBy(parts, [({ names, code, kind }) => `${kind} ${names.join()} ${code}`])
    const isStatement = ({ kind }: TopLevelPart): boolean => kind === 'statement'
    // A function that is exported or imported in another way may be missed by the other side's tests.
    if (
      !source ||
      parts.base.length === 0 ||
      [...only.base, ...only.head].some(({ kind, names }) => kind !== 'alias' || names[0].startsWith(exported('')))
    ) {
      if (parts.base.length + parts.head.length > 0) this.#differing.add(file)
    }
    if (only.base.some(({ kind, names }) => kind !== 'alias' || names[0].startsWith(exported(''))))
      this.#isInBodies = false
    if (!source) return
    if (only.base.some(isStatement) && !only.head.some(isStatement)) this.#cannotWatch({ reason: 'top-level', file })
    const known = new Set(parts.base.flatMap(({ names }) => names))
    for (const part of only.head) {
      const line = lineAt(source, part.node.start)
      if (isStatement(part)) this.#cannotWatch({ reason: 'top-level', file, line })
      else if (part.kind !== 'function') this.#followBinding(source, part, !part.names.some((name) => known.has(name)))
    }
  }

  #followBinding(source: SourceFile, { kind, names, node }: TopLevelPart, isNew: boolean): void {
    const { file } = source
    const name = names.join(', ').replace(exported(''), '')
    // The code that reads a new name is edited, and watched for that.
    if (isNew && kind === 'alias') return
    this.#isInBodies &&= isNew
    const reads = this.#watchReads(file, name, this.#readers.of(file, source, names), isNew)
    if (kind === 'class' || isNew) {
      const inner = this.#versionsOf(source).filter(({ definition }) => encloses(node, definition.node))
      for (const version of inner) this.#watchUnedited(version, 'reader', name)
      reads.push(...inner.map((version) => ({ version, node: version.definition.node })))
    }
    if (kind !== 'alias') this.#bindings.push({ file, line: lineAt(source, node.start), name, reads })
  }

  #compareJson({ file, texts }: Change): void {
    const { base, head } = onBothSides(texts, withoutSpacing)
    if (base === head) return
    this.#isInBodies = false
    this.#differing.add(file)
    if (head === undefined) return
    const name = path.posix.basename(file)
    const reads = this.#readers.of(file, undefined, [exported('*')])
    this.#bindings.push({ file, line: 1, name, reads: this.#watchReads(file, name, reads, base === undefined) })
  }

  #watchReads(file: string, name: string, reads: Read[], isNew: boolean): Binding['reads'] {
    if (reads.length > 0) this.#differing.add(file)
    return reads.flatMap((read) => {
      const around = this.#functionsAround(read)
      for (const version of around) this.#watchUnedited(version, 'reader', name)
      if (around.length > 0) return { version: around.at(-1)!, node: read.node }
      if (!isNew)
        this.#unwatched.push({
          reason: 'top-level',
          file: read.source.file,
          line: lineAt(read.source, read.node.start),
        })
      return []
    })
  }

  #watch(watched: Watched): void {
    this.#functions.set(watched.head?.id ?? `removed ${watched.base!.id}`, watched)
    for (const version of [watched.base, watched.head]) if (version) this.#differing.add(version.file)
  }

  #watchUnedited(head: Version, why: 'reader' | 'inner', binding?: string): void {
    obtain(this.#functions, head.id, () => ({ why, binding, head, base: this.#formerly.get(head.id) ?? head }))
  }

  #cannotWatch(unwatched: Unwatched): void {
    this.#unwatched.push(unwatched)
    this.#isInBodies = false
    this.#differing.add(unwatched.file)
  }

  /** The outermost first. */
  #functionsAround({ source, node }: Read): Version[] {
    return this.#versionsOf(source).filter(({ definition }) => encloses(definition.node, node))
  }

  #versionsOf(source: SourceFile): Version[] {
    return obtain(this.#versions, source, () => versionsIn(source))
  }

  #filesWith(word: string): SourceFile[] {
    const { root } = this.#survey
    const isUnparsed = (file: string): boolean =>
      this.#unwatched.some((each) => each.reason === 'syntax' && each.file === file)
    return obtain(this.#holders, word, () =>
      filesWithWords(this.#top, [word])
        .map((name) => relativePath(root, path.join(this.#top, name)))
        .filter(
          (file) => isSourceFile(file) && !isTestPath(file) && this.#survey.imports.has(file) && !isUnparsed(file),
        )
        .map((file) =>
          obtain(this.#sources.head, file, () => parseSourceFile(file, fs.readFileSync(path.join(root, file), 'utf8'))),
        ),
    )
  }

  #mayLoad(file: string): boolean {
    return this.#survey.imports.has(file) || this.#survey.unknown.length > 0
  }
}

export function encloses(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end
}

function markupOf({ text, scripts }: SourceFile): string {
  const rest = scripts.reduceRight((kept, { start, end }) => kept.slice(0, start) + kept.slice(end), text)
  return rest
    .replaceAll(/<!--.*?-->|<style\b.*?<\/style>/gs, '')
    .replaceAll(/\s+/g, ' ')
    .trim()
}

function withoutSpacing(json: string | undefined): string | undefined {
  try {
    return json && JSON.stringify(JSON.parse(json.trim()))
  } catch {
    return json
  }
}
