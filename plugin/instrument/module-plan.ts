import type { Node } from 'oxc-parser'
import type { ModuleTable, SiteTable } from '../protocol/table.ts'
import { RUNTIME_GLOBAL } from '../protocol/table.ts'
import { closest } from '../targets/ast.ts'
import { scopeOf } from '../targets/bindings.ts'
import type { SourceFunction } from '../targets/functions.ts'
import { hash } from '../targets/hash.ts'
import { importsOf } from '../targets/imports.ts'
import type { SourceFile } from '../targets/source-file.ts'
import { unmapped } from './anchors.ts'
import type { Iteration } from './call-shapes.ts'
import { Edits } from './edits.ts'
import { findTooDeep } from './nesting.ts'
import { quote } from './quote.ts'

export interface PlannedSite extends SiteTable {
  node: Node
}

/** Identifies the code that recorded some data, so that it is never read against other source. */
export function moduleKey({ file, text }: SourceFile, targets: SourceFunction[]): string {
  return hash([file, ...targets.map(({ id }) => id), text].join('\n'), 10)
}

/** The name of the function through which a module's edited code reaches the runtime. */
export function accessorName(key: string): string {
  return `__cer_${key}`
}

function isReactiveStatement(node: Node): boolean {
  return node.type === 'LabeledStatement' && node.label.name === '$'
}

/** The edits to one file, and the table that goes with them. */
export class ModulePlan {
  readonly source: SourceFile
  readonly key: string
  readonly edits: Edits
  readonly targets: ModuleTable['targets'] = []
  readonly sites: PlannedSite[] = []
  readonly editedFunctions = new Set<Node>()
  readonly namedFunctions: Set<Node>
  readonly tooDeep: Set<Node>
  readonly #imports: string[] = []
  readonly #links = new Set<string>()

  constructor(source: SourceFile, targets: SourceFunction[]) {
    this.source = source
    this.key = moduleKey(source, targets)
    this.edits = new Edits(source)
    this.tooDeep = findTooDeep(source.program)
    this.namedFunctions = new Set(source.functions.map(({ node }) => node))
  }

  /**
   * An expression for the function that gives a target's probes, or else those of the bystanders. It is undefined
   * where there is no runtime: in text that was sent elsewhere.
   */
  link(owner: number | undefined, from: Node): string {
    const accessor = accessorName(this.key)
    // Svelte turns a variable that a `$:` statement assigns into state, which that statement then depends on.
    const keep = closest(from, isReactiveStatement) ? '' : `${this.#linkVariable(owner)} ??= `
    return `typeof ${accessor} === "function" ? ${keep}${accessor}(${owner ?? ''}) : void 0`
  }

  #linkVariable(owner: number | undefined): string {
    const name = `__cer_link${owner ?? ''}`
    this.#links.add(name)
    return name
  }

  quote(expression: Node, isCalled = false, iteration?: Iteration): string {
    const text = quote(expression, (name, called) => this.#spell(name, expression, called), isCalled)
    return iteration === 'plain' ? text.replaceAll('(...)', '') : text
  }

  /** A namesake must not pass for the import: that could be a type, whose module our mention of it would load. */
  isImport(name: string, from: Node): boolean {
    return importsOf(this.source).has(name) && scopeOf(name, from) === undefined
  }

  #spell(name: string, from: Node, isCalled: boolean): string {
    if (!this.isImport(name, from)) return name
    if (!this.#imports.includes(name)) this.#imports.push(name)
    return `«${this.#imports.indexOf(name)}${isCalled ? ' called' : ''}»`
  }

  /**
   * A hoisted function and a `var` work before the module's body has run, as circular imports and `vi.hoisted` need.
   * The table is one string, which later transforms pass over quickly.
   */
  addAccessor(): void {
    const sites = this.sites.map(({ node: _, ...site }) => site)
    const table: ModuleTable = {
      key: this.key,
      file: this.source.file,
      targets: this.targets,
      sites,
      firstBystanderSite: sites.findLastIndex(({ owner }) => owner !== undefined) + 1,
      imports: this.#imports,
    }
    // Escaped, so that plugins that search the text, for `import.meta.url` or `</script>`, find nothing in it.
    const json = JSON.stringify(JSON.stringify(table)).replace(
      /[<.(]/g,
      (sign) => `\\x${sign.charCodeAt(0).toString(16)}`,
    )
    const load = `${RUNTIME_GLOBAL}.load(${json}, () => [${this.#imports.join(', ')}])`
    const accessor = unmapped(
      `;var ${['__cer_module', ...this.#links].join(', ')}; function ${accessorName(this.key)}(__cer_i) {`,
      `if (typeof ${RUNTIME_GLOBAL} === "object") return (__cer_module ??= ${load}).link(__cer_i); }`,
    )
    for (const script of this.source.scripts) this.edits.appendTo(script, accessor)
  }
}
