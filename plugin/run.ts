import fs from 'node:fs'
import { fileURLToPath } from 'node:url'
import { CerError } from '../common/error.ts'
import { obtain } from '../common/maps.ts'
import { printable } from '../common/safe-text.ts'
import type { Budget } from '../reporter/profile/model.ts'
import type { RecordedRun } from './collect/recorded-run.ts'
import { createTraceFolder } from './collect/suite/trace-folder.ts'
import { calledNames } from './instrument/analyse/calls.ts'
import { Outline } from './instrument/analyse/outline.ts'
import type { EditedCode } from './instrument/emit/anchors.ts'
import { instrument } from './instrument/index.ts'
import type { ModulePlan } from './instrument/index.ts'
import { prepareForIstanbul } from './istanbul.ts'
import type { Pass } from './istanbul.ts'
import type { Options } from './options.ts'
import type { Observation } from './protocol/observing.ts'
import type { TraceSettings } from './protocol/settings.ts'
import { selectBudgets, selectTargets } from './selection.ts'
import type { PluginConfig } from './selection.ts'
import type { Catalog } from './targets/catalog.ts'
import { isSourceFile, isTestPath, relativePath } from './targets/file-names.ts'
import { hash } from './targets/hash.ts'
import { SourceCache } from './targets/source-cache.ts'
import type { SourceFile } from './targets/source-file.ts'

/** Where the package is linked and not installed, Vite would have the recorder record itself. */
const OWN_BUILD = fileURLToPath(new URL('..', import.meta.url)).replaceAll('\\', '/')

let knownBuild: string | undefined
/** Of the bundle that holds the instrumenter. Edits that another build has cached must not meet this runtime. */
const buildHash = (): string => (knownBuild ??= hash(fs.readFileSync(new URL(import.meta.url), 'utf8')))

/** Vitest runs `globalSetup` and reporters in this one, where there is no runtime. */
const MAIN_PROCESS_ENVIRONMENT = '__vitest__'

/** What the plugins of all projects and the reporter share: the targets, and the edits that record them. */
export class Run implements RecordedRun {
  /** Those of the root config, or else of the first project. Only `targets`, `changed` and `budgets` add up over projects. */
  readonly options: Options
  readonly sources: SourceCache
  readonly trace: TraceSettings | undefined
  readonly plans = new Map<object, Map<string, ModulePlan>>()
  readonly #configs: PluginConfig[]
  readonly #outlines = new WeakMap<SourceFile, Map<string, Outline>>()
  /** `vitest-cer run` adds its own plugin to a config that may have one. */
  readonly #donePasses = new WeakSet<Pass>()
  /** Whether Vitest 4's Istanbul provider edits the code before us. */
  meetsIstanbul = false
  meetsV8Coverage = false
  /** Set it before the first module is edited. */
  observes: Observation | undefined
  catalog!: Catalog
  budgets!: Map<string, Budget>
  #names!: Set<string>

  constructor(root: string, configs: PluginConfig[]) {
    this.options = configs[0].options
    this.sources = new SourceCache(root)
    this.#configs = configs
    this.findTargets()
    if (this.catalog.misses.length > 0) throw new CerError(printable(this.catalog.misses.join('\n')))
    this.observes = this.options.trace ? 'targets' : undefined
    this.trace = this.options.trace ? createTraceFolder(this.options.traceMegabytes) : undefined
  }

  findTargets(): void {
    this.catalog = selectTargets(this.sources, this.#configs)
    this.budgets = selectBudgets(this.sources, this.#configs)
    this.#names = calledNames(this.catalog)
  }

  /** After all other transforms but Vite's own last one. */
  transform(code: string, id: string, pass: Pass): EditedCode | undefined {
    if (pass.environment.name === MAIN_PROCESS_ENVIRONMENT || this.#donePasses.has(pass)) return undefined
    this.#donePasses.add(pass)
    const source = this.#sourceToEdit(id)
    if (!source) return undefined
    const compiled = {
      text: code,
      readMap: (): object => pass.getCombinedSourcemap(),
      meetsV8Coverage: this.meetsV8Coverage,
    }
    const { plan, edited } = instrument(this.outlineOf(source), this.#names, compiled)
    obtain(this.plans, pass.environment, () => new Map()).set(id, plan)
    return edited
  }

  prepareForCoverage<Map extends object>(
    code: string,
    id: string,
    pass: Pass<Map>,
  ): { code: string; map: Map } | undefined {
    return this.meetsIstanbul && !id.includes('/node_modules/') ? prepareForIstanbul(code, pass) : undefined
  }

  /** False where a cache hit, which skips `transform`, would leave a report without the module's plan. */
  cacheKey(id: string): string | false | undefined {
    if (this.observes === 'everything') return `${buildHash()} ${this.sources.root}`
    return this.#sourceToEdit(id) === undefined ? undefined : false
  }

  outlineOf(source: SourceFile): Outline {
    const targets = this.catalog.files.get(source.file)?.targets ?? []
    const outlines = obtain(this.#outlines, source, () => new Map())
    return obtain(outlines, targets.map(({ id }) => id).join(), () => new Outline(source, targets, this.observes))
  }

  #sourceToEdit(id: string): SourceFile | undefined {
    // These queries ask for the file as text or elsewhere. Any other may stand for a part of it, as for a component.
    const path = id.replace(/\?(?!.*\b(?:raw|url|worker)\b).*/, '')
    if (!isSourceFile(path) || path.includes('/node_modules/') || path.startsWith('\0') || path.startsWith(OWN_BUILD))
      return undefined
    const file = relativePath(this.sources.root, path)
    if (!this.sources.exists(file)) return undefined
    const text = this.sources.text(file)
    // In watch mode a file can be saved during a run, and Vite would keep it without edits for the next one.
    if (this.catalog.files.has(file) && this.catalog.files.get(file)!.source.text !== text) this.findTargets()
    const isWanted = (): boolean => (this.observes === 'everything' ? !isTestPath(file) : this.#mentionsTarget(text))
    return this.catalog.files.get(file)?.source ?? (isWanted() ? this.sources.parse(file, text) : undefined)
  }

  #mentionsTarget(text: string): boolean {
    for (const name of this.#names) {
      for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
        if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true
      }
    }
    return false
  }
}
