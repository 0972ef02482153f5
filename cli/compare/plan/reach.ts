// Which test files can reach what.
import fs from 'node:fs'
import path from 'node:path'
import { addTo, obtain } from '../../../common/maps.ts'
import { tokensOf } from '../../../plugin/changed/code-tokens.ts'
import { exported, readsIn, type TopLevelPart, topLevelParts } from '../../../plugin/changed/top-level.ts'
import { isFunction } from '../../../plugin/targets/ast.ts'
import { isComponent } from '../../../plugin/targets/component.ts'
import { isSourceFile } from '../../../plugin/targets/file-names.ts'
import { parseSourceFile, type SourceFile } from '../../../plugin/targets/source-file.ts'
import type { Survey } from '../side/messages.ts'

const IMPORTS_WHOLE_MODULE = /\b(?:import|require)\s*\(|\bimport(?:Actual|Mock|Original)\b|\bimport\.meta\.glob/

/** The given files and all that they lead to, the nearest first. */
function closure(files: Iterable<string>, edges: Map<string, string[]>): Set<string> {
  const reached = new Set(files)
  for (const file of reached) for (const next of edges.get(file) ?? []) reached.add(next)
  return reached
}

export function importedBy(files: string[], { imports }: Survey): Set<string> {
  return closure(files, imports)
}

/**
 * The test files that may load one of `loaded`, or call a function in one of `called`, whether or not the command
 * line chose them.
 */
export function testFilesReaching(survey: Survey, loaded: string[], called: string[] = []): Survey['testFiles'] {
  if (loaded.length + called.length === 0) return []
  const importers = new Map<string, string[]>()
  for (const [importer, imported] of survey.imports) for (const file of imported) addTo(importers, file, importer)
  const { callers, loud } = new Callers(survey, importers).of(called)
  const reaching = closure([...loaded, ...loud, ...survey.unknown], importers)
  return survey.testFiles.filter(({ file, setupFiles }) =>
    [file, ...setupFiles].some((entry) => reaching.has(entry) || callers.has(entry)),
  )
}

interface Module {
  source: SourceFile
  parts: TopLevelPart[]
}

/** A barrel loads every file of a library, so past one only the files that name an affected export count. */
class Callers {
  readonly #survey: Survey
  readonly #importers: Map<string, string[]>
  readonly #testFiles: Set<string>
  readonly #modules = new Map<string, Module | undefined>()

  constructor(survey: Survey, importers: Map<string, string[]>) {
    this.#survey = survey
    this.#importers = importers
    this.#testFiles = new Set(survey.testFiles.map(({ file }) => file))
  }

  /** The `loud` ones may hand a function to anyone as they load, so whatever loads them counts. */
  of(files: string[]): { callers: Set<string>; loud: string[] } {
    const callers = new Set(files)
    const barrels = new Set<string>()
    const names = new Set<string>()
    const loud = new Set<string>()
    const found = (): number => callers.size + barrels.size + names.size
    for (let known = 0; known < found();) {
      known = found()
      for (const file of callers) {
        if (this.#testFiles.has(file) && !this.#importers.has(file)) continue
        const module = this.#module(file)
        if (!module || isComponent(file) || module.parts.some(isLoud)) loud.add(file)
        else {
          for (const name of module.parts.flatMap((part) => part.names))
            if (name.startsWith(exported(''))) names.add(name.slice(exported('').length))
          for (const importer of this.#importers.get(file) ?? [])
            (this.#isBarrel(importer) ? barrels : callers).add(importer)
        }
      }
      for (const barrel of barrels) {
        for (const {
          origin,
          names: [name],
        } of this.#module(barrel)!.parts)
          if (names.has(origin!.name)) names.add(name.replace(exported(''), ''))
        for (const importer of this.#importers.get(barrel) ?? []) {
          if (this.#isBarrel(importer)) barrels.add(importer)
          else if (!callers.has(importer) && this.#mayUse(importer, names)) callers.add(importer)
        }
      }
    }
    return { callers, loud: [...loud] }
  }

  #isBarrel(file: string): boolean {
    const isPlain = ({ kind, origin, names: [name] }: TopLevelPart): boolean =>
      kind === 'alias' && name !== exported('default') && (origin!.name !== '*' || name.startsWith(exported('* ')))
    return !isComponent(file) && !this.#testFiles.has(file) && this.#module(file)?.parts.every(isPlain) === true
  }

  #mayUse(file: string, names: Set<string>): boolean {
    const module = this.#module(file)
    if (!module || IMPORTS_WHOLE_MODULE.test(module.source.text)) return true
    if (module.source.text.match(/[\p{ID_Continue}$]+/gu)?.some((word) => names.has(word) && word !== 'default'))
      return true
    return module.parts.some(({ origin, names: [name] }) => {
      if (origin?.name !== '*') return false
      // A namespace that is passed on, or indexed, may give away any name.
      const reads = readsIn(module.source).get(name) ?? []
      return (
        name.startsWith(exported('')) ||
        reads.some(({ parent }) => parent?.type !== 'MemberExpression' || parent.computed)
      )
    })
  }

  #module(file: string): Module | undefined {
    return obtain(this.#modules, file, () => {
      const place = path.resolve(this.#survey.root, file)
      const source =
        isSourceFile(file) && fs.existsSync(place) ? parseSourceFile(file, fs.readFileSync(place, 'utf8')) : undefined
      return source && source.syntaxError === undefined ? { source, parts: topLevelParts(source) } : undefined
    })
  }
}

function isLoud({ kind, node, names }: TopLevelPart): boolean {
  if (kind === 'alias') return names[0].startsWith(exported('* '))
  const runs = (): boolean =>
    tokensOf(node, isFunction).some((token) =>
      /^(?:Call|New|TaggedTemplate|Assignment)Expression$|^Decorator$/.test(token.node.type),
    )
  return kind === 'statement' || (kind !== 'function' && runs())
}
