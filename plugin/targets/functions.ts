import type { Class, Node, Program } from 'oxc-parser'
import { isClass, isFunction, walk } from './ast.ts'
import type { FunctionNode, Span } from './ast.ts'
import { componentName, isComponent, setupFunction } from './component.ts'
import type { Script } from './component.ts'
import { fingerprint } from './hash.ts'
import { classOf, definitionOf, localName } from './names.ts'
import type { LocalName } from './names.ts'

/** A named function. Its span is the whole definition: `export const pad = …`. */
export interface SourceFunction extends Span {
  id: string
  name: string
  bareName: string
  className: string | undefined
  /**
   * A class stands for its implicit constructor, and a program for a component without a setup script. Those can call
   * and be called, but have no body to record.
   */
  node: FunctionNode | Class | Program
  binding: Node
  readonly fingerprint: string
}

export function listFunctions(file: string, text: string, program: Program, scripts: Script[]): SourceFunction[] {
  const functions: SourceFunction[] = []
  const scopes: { end: number; path: string[] }[] = []

  function add(
    node: SourceFunction['node'],
    { path, binding }: LocalName,
    span: Span = definitionOf(binding),
  ): string[] {
    const fullPath = [...(scopes.at(-1)?.path ?? []), ...path]
    const name = fullPath.join('.')
    const { start, end } = span
    const isMember = path.length > 1 && (isClass(node) || classOf(binding) !== undefined)
    functions.push({
      id: `${file}#${name}`,
      name,
      bareName: fullPath.at(-1)!,
      className: isMember ? path.at(-2) : undefined,
      node,
      binding,
      start,
      end,
      get fingerprint() {
        return fingerprint(text.slice(start, end))
      },
    })
    return fullPath
  }

  if (isComponent(file)) {
    const setup = scripts.find(({ isSetup }) => isSetup)
    const name = { path: [componentName(file)], binding: program }
    add(setup ? setupFunction(program, setup) : program, name, setup?.element ?? { start: 0, end: 0 })
  }
  walk(program, (node) => {
    while (scopes.length > 0 && scopes.at(-1)!.end <= node.start) scopes.pop()
    if (node.type === 'TSModuleDeclaration') {
      scopes.push({ end: node.end, path: [...(scopes.at(-1)?.path ?? []), text.slice(node.id.start, node.id.end)] })
    } else if (isFunction(node)) {
      const name = localName(node, text)
      if (!name) return
      const path = add(node, name)
      // What a constructor assigns to `this` is a member of the class.
      scopes.push({ end: node.end, path: path.at(-1) === 'constructor' ? path.slice(0, -1) : path })
    } else if (isClass(node) && !constructorOf(node)) {
      const name = localName(node, text)
      if (name) add(node, { path: [...name.path, 'constructor'], binding: name.binding })
    }
  })
  tellNamesakesApart(functions)
  return functions
}

export function constructorOf(node: Class): FunctionNode | undefined {
  for (const member of node.body.body) {
    if (member.type === 'MethodDefinition' && member.kind === 'constructor' && member.value.body) return member.value
  }
  return undefined
}

/** A hash of the text, unlike a line or a rank, stays the same when the function moves. */
function tellNamesakesApart(functions: SourceFunction[]): void {
  const uses = new Map<string, number>()
  const use = (id: string): number => uses.set(id, (uses.get(id) ?? 0) + 1).get(id)!
  for (const { id } of functions) use(id)
  for (const namesake of functions.filter(({ id }) => uses.get(id)! > 1)) {
    namesake.id += `~${namesake.fingerprint.slice(0, 6)}`
    const copy = use(namesake.id)
    if (copy > 1) namesake.id += `-${copy}`
  }
}
