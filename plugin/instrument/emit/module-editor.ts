import type { Node } from 'oxc-parser'
import { RUNTIME_GLOBAL } from '../../protocol/hooks.ts'
import type { PlainCopy, Probes, RuntimeHooks } from '../../protocol/hooks.ts'
import { inertLink } from '../../protocol/inert.ts'
import { importReference } from '../../protocol/labels.ts'
import type { BodyTable, ModuleTable, SiteTable } from '../../protocol/table.ts'
import { scopeOf } from '../../targets/bindings.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { importsOf } from '../../targets/imports.ts'
import type { CallOutline } from '../analyse/calls.ts'
import type { Placement } from '../locate/placement.ts'
import type { Iteration } from '../locate/quoting.ts'
import { unmapped } from './anchors.ts'
import type { EditedCode } from './anchors.ts'
import { call, code, literal } from './code.ts'
import type { Code } from './code.ts'
import { Edits } from './edits.ts'
import { addLabels, calledAs, plainCopy } from './plain-copy.ts'
import { quote } from './quote.ts'
import { HEADER_RECEIVER, variable } from './variables.ts'

/** A site, with what the collector needs to know of it. */
export interface PlacedSite {
  table: SiteTable
  /** In the source. A compiler's own code has none. */
  written?: Node
  call?: CallOutline
  /** The function whose execution the site asks whether it is late. */
  lead?: SourceFunction
}

const RUNTIME = code<RuntimeHooks>(RUNTIME_GLOBAL)
const HAS_RUNTIME = `typeof ${RUNTIME} === "object"`
const PLAIN_COPY = variable<PlainCopy>('plain')
const MODULE = variable<ReturnType<RuntimeHooks['load']>>('module')
const LINK = variable('link')

/** The edits to one module, and the table that goes with them. */
export class ModuleEditor {
  readonly key: string
  readonly placement: Placement
  readonly edits: Edits
  readonly sites: PlacedSite[] = []
  readonly bodies: BodyTable[] = []
  /** The functions and headers whose text is changed. */
  readonly edited: Node[] = []
  readonly #quotedImports = new Set<string>()

  constructor(key: string, placement: Placement) {
    this.key = key
    this.placement = placement
    this.edits = new Edits(placement.compiled)
  }

  probesOf(body: number): Code<Probes> {
    return code(`(${LINK}${body} ??= ${LINK}(${body}))()`)
  }

  quote(expression: Node, isCalled = false, iteration?: Iteration): string {
    const spell = (name: string, called: boolean): string => {
      if (!this.isImport(name, expression)) return name
      this.#quotedImports.add(name)
      return importReference(name, called)
    }
    const text = quote(expression, spell, isCalled)
    return iteration === 'plain' ? text.replaceAll('(...)', '') : text
  }

  isImport(name: string, from: Node): boolean {
    return importsOf(this.placement.compiled).has(name) && scopeOf(name, from) === undefined
  }

  /** Returns the labelled functions and classes too, in the order of their labels. */
  finish(): { edited: EditedCode; labelled: Node[] } {
    const { compiled } = this.placement
    const labelled = addLabels(this.edits, this.key, this.edited)
    const start = compiled.program.hashbang?.end ?? 0
    const register = `if (${HAS_RUNTIME}) ${call(RUNTIME, 'register', literal(this.key), PLAIN_COPY)};`
    this.edits.wrap({ start, end: compiled.text.length }, 'shell', unmapped(register), '')
    const { code: edited, map } = this.edits.apply()
    const ending =
      unmapped(this.#linker(labelled)) + plainCopy(PLAIN_COPY, compiled.text, labelled, this.#quotedImports)
    return { edited: { code: `${edited}${ending}\n`, map }, labelled }
  }

  /** Hoisted functions and `var`s work before the module's body has run, as circular imports need. */
  #linker(labelled: Node[]): string {
    // One string, which Vite's last transform passes over quickly.
    const table = literal(JSON.stringify(this.#table(labelled)))
    const loaded = code<ReturnType<RuntimeHooks['load']>>(`(${MODULE} ??= ${call(RUNTIME, 'load', table, PLAIN_COPY)})`)
    const body = variable<number>('i')
    const inert = String(inertLink).replace(/^\s*\/\/.*/gm, '')
    return [
      `;var ${[MODULE, HEADER_RECEIVER, ...this.bodies.map((_, index) => `${LINK}${index}`)].join(', ')};`,
      `function ${LINK}(${body}) { return ${HAS_RUNTIME} ? ${call(loaded, 'link', body)} : (${inert})(); }`,
    ].join(' ')
  }

  #table(labelled: Node[]): ModuleTable {
    const { outline } = this.placement
    const targetOf = new Map(this.placement.bodies.map((body) => [body.node, body.kind === 'target' && body.target]))
    return {
      key: this.key,
      counters: outline.counters.length,
      targets: [...outline.targets.values()].map(({ entry: { node }, functions: [own], values }) => ({
        async: 'async' in node && node.async,
        generator: 'generator' in node && node.generator,
        variables: values.variables.length,
        relations: values.relations.length,
        paths: Number(own?.graph?.possible ?? 1n),
      })),
      bodies: this.bodies,
      sites: this.sites.map(({ table }) => table),
      labelledTargets: Object.fromEntries(
        labelled.flatMap((node, label) => {
          const target = targetOf.get(calledAs(node))
          return target ? [[label, target.index]] : []
        }),
      ),
    }
  }
}
