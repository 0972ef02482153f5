import fs from 'node:fs'
import { fileURLToPath } from 'node:url'
import { printable } from '../common/safe-text.ts'
import { CerError } from '../common/error.ts'
import type { Budget } from '../reporter/profile/model.ts'
import type { RecordedRun } from './collect/recorded-run.ts'
import { createTraceFolder } from './collect/suite/trace-folder.ts'
import type { EditedCode } from './instrument/anchors.ts'
import { applyMap, dropOptionalKeys, withoutMap } from './instrument/combined-map.ts'
import type { CombinedMap } from './instrument/combined-map.ts'
import { instrument } from './instrument/index.ts'
import type { Instrumented } from './instrument/index.ts'
import { encloseLate } from './instrument/late-try.ts'
import { calledNames } from './instrument/marks.ts'
import { guardSetup } from './instrument/setup-script.ts'
import type { Options } from './options.ts'
import { selectBudgets, selectTargets } from './selection.ts'
import type { PluginConfig } from './selection.ts'
import type { Catalog, TargetFile } from './targets/catalog.ts'
import { isComponent } from './targets/component.ts'
import { isSourceFile, relativePath } from './targets/file-names.ts'
import { hash } from './targets/hash.ts'
import { SourceCache } from './targets/source-cache.ts'
import type { TraceSettings } from './protocol/settings.ts'

/** Where the package is linked and not installed, Vite would have the recorder record itself. */
const OWN_BUILD = fileURLToPath(new URL('..', import.meta.url)).replaceAll('\\', '/')

/** The bundle that holds the instrumenter. Edits cached by another build must not meet this runtime. */
const BUILD = hash(fs.readFileSync(new URL(import.meta.url), 'utf8'))

/** Vite gives the same one to all hooks on one trip of a module through the plugins. */
interface Pass<Map = CombinedMap> {
  getCombinedSourcemap(): Map
}

/** What the plugins of all projects and the reporter share: the targets, and the edits that record them. */
export class Run implements RecordedRun {
  /** Those of the root config, or else of the first project. Only `targets`, `changed` and `budgets` add up over projects. */
  readonly options: Options
  readonly sources: SourceCache
  readonly trace: TraceSettings | undefined
  readonly #configs: PluginConfig[]
  readonly #instrumented = new WeakMap<object, Instrumented>()
  readonly #deferredMaps = new WeakMap<Pass, (combined: CombinedMap) => void>()
  /** Whether Vitest 4's Istanbul provider edits the code after us. */
  meetsIstanbul = false
  catalog!: Catalog
  budgets!: Map<string, Budget>
  #names!: Set<string>
  #namesHash!: string

  constructor(root: string, configs: PluginConfig[]) {
    this.options = configs[0].options
    this.sources = new SourceCache(root)
    this.#configs = configs
    this.findTargets()
    if (this.catalog.misses.length > 0) throw new CerError(printable(this.catalog.misses.join('\n')))
    this.trace = this.options.trace ? createTraceFolder(this.options.traceMegabytes) : undefined
  }

  findTargets(): void {
    this.catalog = selectTargets(this.sources, this.#configs)
    this.budgets = selectBudgets(this.sources, this.#configs)
    this.#names = calledNames(this.catalog)
    this.#namesHash = hash([BUILD, ...this.#names].join())
  }

  transform(code: string, id: string, pass: Pass): EditedCode | undefined {
    // Vue's plugin loads some scripts and templates as modules of their own, with maps that lead to the edited text.
    const whole = /^(.*\.vue)\?vue&type=(?:script|template)\b/.exec(id)?.[1]
    if (whole && this.sources.exists(whole)) {
      const text = this.sources.text(whole)
      const edited = this.#edit(text, whole)
      if (edited) this.#deferredMaps.set(pass, (combined) => applyMap(combined, edited, text))
      return undefined
    }
    const edited = this.#edit(code, id)
    if (!edited || !/\.svelte(?:\?|$)/.test(id)) return edited
    this.#deferredMaps.set(pass, (combined) => applyMap(combined, edited, code))
    return withoutMap(edited)
  }

  /** For a component, after its compiler. */
  transformCompiled(code: string, pass: Pass): EditedCode | undefined {
    this.#deferredMaps.get(pass)?.(pass.getCombinedSourcemap())
    this.#deferredMaps.delete(pass)
    return guardSetup(code)
  }

  /** After every compiler. */
  readonly encloseLate = encloseLate

  /** After all other edits, and before Istanbul's. */
  prepareForCoverage<Map extends CombinedMap>(
    code: string,
    id: string,
    pass: Pass<Map>,
  ): { code: string; map: Map } | undefined {
    if (!this.meetsIstanbul || id.includes('/node_modules/')) return undefined
    const map = pass.getCombinedSourcemap()
    dropOptionalKeys(map)
    // For a module that no plugin has changed, Vite makes a new map each time that it is asked.
    return map === pass.getCombinedSourcemap() ? undefined : { code, map }
  }

  #edit(code: string, id: string): EditedCode | undefined {
    const file = this.#fileToEdit(code, id)
    if (file === undefined) return undefined
    const targetFile = this.catalog.files.get(file)
    // If another plugin loaded other text than the file's, the report says that its targets were not recorded.
    if (targetFile) return targetFile.source.text === code ? this.instrumented(targetFile).edited : undefined
    return this.sources.holds(file, code)
      ? instrument(this.sources.parse(file, code), [], this.#names).edited
      : undefined
  }

  /** Differs whenever `transform` would. It is false for what must not be cached. */
  cacheKey(code: string, id: string): string | false | undefined {
    // A compiler makes the parts of a component from what it remembers of the whole, so the whole must pass through.
    const [whole] = id.split('?')
    if (isComponent(whole) && this.#fileToEdit(code, whole) !== undefined) return false
    const file = this.#fileToEdit(code, id)
    return (
      file &&
      [this.#namesHash, file, ...(this.catalog.files.get(file)?.targets.map((target) => target.id) ?? [])].join()
    )
  }

  /** The reporter asks too, since on a cache hit `transform` never runs. */
  instrumented({ source, targets }: TargetFile): Instrumented {
    if (!this.#instrumented.has(source)) this.#instrumented.set(source, instrument(source, targets, this.#names))
    return this.#instrumented.get(source)!
  }

  #fileToEdit(code: string, id: string): string | undefined {
    // These queries ask for the file as text or elsewhere. With any other, it is edited if the text is its own.
    const path = id.replace(/\?(?!.*\b(?:raw|url|worker)\b).*/, '')
    if (!isSourceFile(path) || path.includes('/node_modules/') || path.startsWith('\0') || path.startsWith(OWN_BUILD))
      return undefined
    const file = relativePath(this.sources.root, path)
    // In watch mode a file can be saved during a run, and Vite would keep it without edits for the next one.
    const known = this.catalog.files.get(file)?.source.text
    if (known !== undefined && known !== code && this.sources.holds(file, code)) this.findTargets()
    return this.catalog.files.has(file) || this.#mentionsTarget(code) ? file : undefined
  }

  #mentionsTarget(code: string): boolean {
    for (const name of this.#names) {
      for (let at = code.indexOf(name); at >= 0; at = code.indexOf(name, at + 1)) {
        if (!/\w/.test(code.charAt(at - 1) + code.charAt(at + name.length))) return true
      }
    }
    return false
  }
}
