import type { Class, Node, Program } from 'oxc-parser'
import { addTo } from '../../common/maps.ts'
import { anonymousName, isBare } from './anonymous.ts'
import type { AnonymousRole } from './anonymous.ts'
import { closest, instanceFields, isClass, isField, isFunction, isImplicit, walk } from './ast.ts'
import type { FunctionNode, Span } from './ast.ts'
import { isTestPath } from './file-names.ts'
import { fingerprint } from './hash.ts'
import { classOf, definitionOf, localName } from './names.ts'
import type { LocalName } from './names.ts'
import { IMPORTS_VITEST, isTestBody } from './test-code.ts'

/** `test` is the body of a test, hook or suite. */
export type Role = 'named' | 'test' | AnonymousRole

/** A function of a source file. The span of a named one is its whole definition: `export const pad = …`. */
export interface SourceFunction extends Span {
  id: string
  name: string
  bareName: string
  className: string | undefined
  role: Role
  /**
   * A class stands for its implicit constructor, and a program for a component without a setup script. Those can call
   * and be called, but have no body to record.
   */
  node: FunctionNode | Class | Program
  binding: Node
  /** The function that it is written in. A callback in a class's field is written in the constructor. */
  parent: SourceFunction | undefined
  readonly fingerprint: string
}

/** Whether its work counts as that of the function that it is written in, for as long as that one is under way. */
export function isPart({ role }: SourceFunction): boolean {
  return role === 'inline' || role === 'handed'
}

/** Whether it has a body and is no part of another function or a test. Those are what a glob selects. */
export function standsAlone({ role, node }: SourceFunction): boolean {
  return (role === 'named' || role === 'kept') && isFunction(node)
}

export function constructorOf(node: Class): FunctionNode | undefined {
  for (const member of node.body.body) {
    if (member.type === 'MethodDefinition' && member.kind === 'constructor' && member.value.body) return member.value
  }
  return undefined
}

/** The fields whose values a constructor works out. One that holds a function is a method. */
export function initializedFields({ binding, bareName }: SourceFunction): Node[] {
  const owner = bareName === 'constructor' ? classOf(binding) : undefined
  return owner ? instanceFields(owner) : []
}

/** The function, or else the class, whose run evaluates a node. A field's value runs in the constructor. */
export function runnerOf(node: Node): FunctionNode | Class | undefined {
  for (let inner = node, outer = node.parent; outer; inner = outer, outer = outer.parent) {
    // A decorator runs where its class is defined, even that of a parameter.
    if (outer.type === 'Decorator') return runnerOf(closest(outer, isClass)!)
    if (isFunction(outer)) return outer
    const owner = 'value' in outer && outer.value === inner ? classOf(outer) : undefined
    if (owner && instanceFields(owner).includes(outer)) return constructorOf(owner) ?? owner
  }
  return undefined
}

/** In the order of the source. `component` is the function that the whole file stands for. */
export function listFunctions(
  file: string,
  text: string,
  program: Program,
  component?: { name: string; node: FunctionNode | Program; span: Span },
): SourceFunction[] {
  const functions = new Map<Node, SourceFunction>()
  const contexts = new Map<SourceFunction, Span[]>()
  const isTestFile = isTestPath(file) || IMPORTS_VITEST.test(text)
  /** The names that what is written in a span goes under: `named` for a named function, `all` for any other. */
  const owners: { end: number; named: string[]; all: string[] }[] = [{ end: Infinity, named: [], all: [] }]

  function add(node: SourceFunction['node'], role: Role, path: string[], binding: Node, span: Span): SourceFunction {
    const name = path.join('.')
    const entry: SourceFunction = {
      id: `${file}#${name}`,
      name,
      bareName: path.at(-1)!,
      className: undefined,
      role,
      node,
      binding,
      parent: undefined,
      start: span.start,
      end: span.end,
      get fingerprint() {
        return fingerprint(textOf([...initializedFields(entry), span]))
      },
    }
    functions.set(node, entry)
    return entry
  }

  function addNamed(node: FunctionNode | Class, { path, binding }: LocalName): void {
    const fullPath = [...owners.at(-1)!.named, ...path]
    const entry = add(node, 'named', fullPath, binding, definitionOf(binding))
    if (path.length > 1 && (isClass(node) || classOf(binding))) entry.className = path.at(-2)
    // What a constructor assigns to `this` is a member of the class.
    const named = path.at(-1) === 'constructor' ? fullPath.slice(0, -1) : fullPath
    if (isFunction(node)) owners.push({ end: node.end, named, all: named })
  }

  function addAnonymous(node: FunctionNode): void {
    const name = anonymousName(node)
    const runner = runnerOf(node)
    let role: Role = name.role
    if (isTestBody(node)) role = 'test'
    else if (isTestFile) role = isBare(name) && role === 'kept' ? 'handed' : role
    else if (!runner || isClass(runner)) role = 'kept'
    const { named, all } = owners.at(-1)!
    const holder = closest(node, (outer) => isFunction(outer) || isField(outer))
    const ownerOfField = holder && isField(holder) ? localName(classOf(holder)!, text) : undefined
    const path = [...all, ...(ownerOfField?.path ?? []), name.label]
    contexts.set(add(node, role, path, node, node), [...name.context, ...node.params])
    if (role === 'kept') owners.push({ end: node.end, named, all: path })
  }

  const textOf = (spans: Span[]): string => spans.map(({ start, end }) => text.slice(start, end)).join('\n')

  if (component) add(component.node, 'named', [component.name], program, component.span)
  walk(program, (node) => {
    while (owners.at(-1)!.end <= node.start) owners.pop()
    if (node.type === 'TSModuleDeclaration') {
      const named = [...owners.at(-1)!.named, text.slice(node.id.start, node.id.end)]
      owners.push({ end: node.end, named, all: named })
    } else if (isFunction(node) && !isImplicit(node)) {
      const name = localName(node, text)
      if (name) addNamed(node, name)
      else addAnonymous(node)
    } else if (isClass(node) && !constructorOf(node)) {
      const name = localName(node, text)
      if (name) addNamed(node, { path: [...name.path, 'constructor'], binding: name.binding })
    }
  })
  for (const entry of functions.values()) entry.parent = functions.get(runnerOf(entry.node)!)

  // A hash, unlike a line or a rank, stays the same when the function moves.
  const all = [...functions.values()]
  const taken = new Set<string>()
  tellNamesakesApart(
    all.filter(({ role }) => role === 'named'),
    taken,
    (entry) => fingerprint(textOf([entry])),
  )
  tellNamesakesApart([...contexts.keys()], taken, (entry) => fingerprint(textOf(contexts.get(entry)!)))
  return all
}

/** Gives each function an id that is not yet `taken`. Namesakes that even have one hash go by their order. */
function tellNamesakesApart(
  functions: SourceFunction[],
  taken: Set<string>,
  hashOf: (entry: SourceFunction) => string,
): void {
  const namesakes = new Map<string, SourceFunction[]>()
  for (const entry of functions) addTo(namesakes, entry.id, entry)
  for (const [id, group] of namesakes) {
    const copies = new Map<string, number>()
    for (const entry of group.length > 1 || taken.has(id) ? group : []) {
      const hashed = `${id}~${hashOf(entry).slice(0, 6)}`
      const copy = copies.set(hashed, (copies.get(hashed) ?? 0) + 1).get(hashed)!
      entry.id = copy > 1 ? `${hashed}-${copy}` : hashed
    }
    taken.add(id)
  }
}
