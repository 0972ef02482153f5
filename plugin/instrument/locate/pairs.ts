import type { Node } from 'oxc-parser'
import { calleeOf, contains, isCall, isFunction, lastName } from '../../targets/ast.ts'
import type { Call } from '../../targets/ast.ts'
import { importsOf } from '../../targets/imports.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import { coreOf, groupBy, holderOf, kindOf, partsOf, printOf, signatureOf } from './shape.ts'

type Likeness = (node: Node) => string

/** Which node of the compiled code stands for which node of the source. Each stands for one at most. */
export class Pairs {
  readonly #source: SourceFile
  readonly #compiled = new Map<Node, Node>()
  readonly #written = new Map<Node, Node>()
  /** The pairs whose parts have not all been paired. */
  #incomplete: [Node, Node][] = []

  constructor(source: SourceFile) {
    this.#source = source
  }

  compiledOf(written: Node): Node | undefined {
    return this.#compiled.get(coreOf(written))
  }

  writtenOf(compiled: Node): Node | undefined {
    return this.#written.get(compiled)
  }

  entries(): Iterable<[written: Node, compiled: Node]> {
    return this.#compiled
  }

  /** The compiled expression in the place of a written one, however unlike that it looks. */
  inPlaceOf(expression: Node): Node | undefined {
    const written = coreOf(expression)
    const holder = holderOf(written)!
    const compiledHolder = this.#compiled.get(holder)
    if (!compiledHolder) return undefined
    for (const [role, parts] of partsOf(holder)) {
      const compiledParts = parts.includes(written) ? partsOf(compiledHolder).get(role) : undefined
      if (compiledParts?.length === parts.length) return compiledParts[parts.indexOf(written)]
    }
    return undefined
  }

  /** Pairs two nodes if both are free and can stand for each other, and then all their parts that look the same. */
  add(written: Node, compiled: Node, isSure = false): boolean {
    if (!this.#link(written, compiled, isSure)) return false
    this.#descend([[written, compiled]], signatureOf)
    return true
  }

  /** Also pairs the parts that are left, where only their kind and their place speak for it. */
  addByPlace(): void {
    const incomplete = this.#incomplete
    this.#incomplete = []
    this.#descend(incomplete, kindOf)
  }

  #link(written: Node, compiled: Node, isSure = false): boolean {
    if (this.#compiled.has(written) || this.#written.has(compiled)) return false
    if (!isSure && kindOf(written) !== kindOf(compiled)) return false
    if (!isSure && hasValue(written) && !hasValue(compiled)) return false
    if (isCall(written) && !this.#callsTheSame(written, compiled as Call)) return false
    this.#compiled.set(written, compiled)
    this.#written.set(compiled, written)
    return true
  }

  /** A macro leaves another call in its place, and that is no call of the user's. */
  #callsTheSame(written: Call, compiled: Call): boolean {
    const [callee, compiledCallee] = [written, compiled].map((call) => coreOf(calleeOf(call)))
    const name = lastName(callee)
    if (name === undefined) return kindOf(callee) === kindOf(compiledCallee)
    if (lastName(compiledCallee) === name) return true
    const names = [name, importsOf(this.#source).get(name)?.name].map(withoutRenaming)
    const mentionsName = (node: Node): boolean => names.includes(withoutRenaming(lastName(node) ?? '?'))
    // A compiler may have to unwrap a variable first: `unref(save)(…)`.
    return isCall(compiledCallee) ? contains(compiledCallee, mentionsName) : mentionsName(compiledCallee)
  }

  #descend(pending: [Node, Node][], likeness: Likeness): void {
    for (let pair = pending.pop(); pair; pair = pending.pop()) {
      const compiledParts = partsOf(pair[1])
      let isComplete = true
      for (const [role, parts] of partsOf(pair[0])) {
        const others = withoutReturn(pair[0], role, compiledParts.get(role) ?? [])
        for (const [written, compiled] of this.#align(parts, others, likeness)) {
          if (this.#link(written, compiled)) pending.push([written, compiled])
        }
        isComplete &&= parts.every((part) => this.#compiled.has(part))
      }
      if (!isComplete) this.#incomplete.push(pair)
    }
  }

  /** Goes by the nodes that are paired or can be told from their siblings, and between those by the order. */
  #align(parts: Node[], others: Node[], likeness: Likeness): [Node, Node][] {
    const inOrder = (left: Node[], right: Node[]): [Node, Node][] | undefined =>
      left.length === right.length && left.every((part, index) => likeness(part) === likeness(right[index]))
        ? left.map((part, index) => [part, right[index]])
        : undefined
    if (parts.length === 0 || others.length === 0) return []
    const whole = inOrder(parts, others)
    if (whole || parts.length + others.length === 2) return whole ?? []

    const counterparts = findCounterparts(parts, others)
    const places = new Map(others.map((other, index) => [other, index]))
    const found: [Node, Node][] = []
    let [from, otherFrom] = [0, 0]
    parts.forEach((part, index) => {
      const place = places.get((this.#compiled.get(part) ?? counterparts.get(part))!)
      if (place === undefined) return
      found.push([part, others[place]])
      if (place < otherFrom) return
      for (const pair of inOrder(parts.slice(from, index), others.slice(otherFrom, place)) ?? []) found.push(pair)
      ;[from, otherFrom] = [index + 1, place + 1]
    })
    return [...found, ...(inOrder(parts.slice(from), others.slice(otherFrom)) ?? [])]
  }
}

/** A declaration that has lost its value may have moved to where it runs more often. */
function hasValue(node: Node): boolean {
  if (node.type === 'VariableDeclaration') return node.declarations.some(hasValue)
  return node.type === 'VariableDeclarator' && node.init !== null
}

/** For each part that can be told from its siblings, the one among `others` that looks the same. */
function findCounterparts(parts: Node[], others: Node[]): Map<Node, Node> {
  const found = new Map<Node, Node>()
  const theirs = groupBy(others, signatureOf)
  for (const [signature, group] of groupBy(parts, signatureOf)) {
    const candidates = theirs.get(signature) ?? []
    // A signature without a name says too little, unless it is that of the only function.
    const isTelling = signature.trim() !== kindOf(group[0]) || isFunction(group[0])
    if (!isTelling || candidates.length === 0) continue
    const likeness = group.length + candidates.length === 2 ? kindOf : printOf
    const alike = groupBy(candidates, likeness)
    for (const [key, twins] of groupBy(group, likeness)) {
      if (alike.get(key)?.length === twins.length)
        twins.forEach((twin, index) => found.set(twin, alike.get(key)![index]))
    }
  }
  return found
}

/** An arrow's expression may have become a body that returns it. */
function withoutReturn(written: Node, role: string, others: Node[]): Node[] {
  const [only] = others
  const isExpression = role === 'body' && isFunction(written) && written.body?.type !== 'BlockStatement'
  return isExpression && others.length === 1 && only.type === 'ReturnStatement' && only.argument
    ? [coreOf(only.argument)]
    : others
}

/** Compilers avoid clashes with names such as `_ref`, `ref2` and `ref$1`. */
function withoutRenaming(name: string | undefined): string | undefined {
  return name?.replace(/^_+(?=.)|(?<=.)[_$]?\d+$/g, '')
}
