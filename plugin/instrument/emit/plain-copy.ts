// Writes the labels and the plain copy that protocol/labels.ts describes.
import type { Class, Node } from 'oxc-parser'
import { label, markers } from '../../protocol/labels.ts'
import { closest, isClass, isFunction } from '../../targets/ast.ts'
import type { FunctionNode, Span } from '../../targets/ast.ts'
import { constructorOf } from '../../targets/functions.ts'
import type { Edits } from './edits.ts'
import { nextToken } from './tokens.ts'

type Labelled = FunctionNode | Class

/** The function that runs when a labelled node is called. */
export function calledAs(node: Node): Node {
  return (isClass(node) && constructorOf(node)) || node
}

/** Labels each function and class that is one of `edited` or has one in it, and returns them by their labels. */
export function addLabels(edits: Edits, moduleKey: string, edited: Node[]): Labelled[] {
  const found = new Set<Node>()
  const hasText = (node: Node): boolean => isFunction(node) || isClass(node)
  for (const node of edited) {
    let outer = hasText(node) ? node : closest(node, hasText)
    for (; outer && !found.has(outer); outer = closest(outer, hasText)) found.add(outer)
  }
  const labelled = ([...found] as Labelled[]).sort((a, b) => a.start - b.start || b.end - a.end)
  labelled.forEach(({ body }, index) => edits.wrap(body!, 'label', label(moduleKey, index), ''))
  return labelled
}

/** It holds whole statements, so that each name in it means what it does in the module. */
export function plainCopy(name: string, text: string, labelled: Node[], imports: Set<string>): string {
  const insertions = labelled
    .flatMap((node, index) => {
      const { start, end } = spanOfText(node, text)
      const [before, after] = markers(index)
      return [
        { at: start, marker: before },
        { at: end, marker: after },
      ]
    })
    .sort((a, b) => a.at - b.at)
  let next = 0
  const copies = [...new Set(labelled.map(outermostCode))].map((node) => {
    let [copy, from] = ['', node.start]
    for (; insertions[next]?.at <= node.end; from = insertions[next++].at) {
      copy += text.slice(from, insertions[next].at) + insertions[next].marker
    }
    copy += text.slice(from, node.end)
    const isStatement = /Statement$|Declaration$/.test(node.type) && !('id' in node && node.id === null)
    return isStatement ? `{${copy}}` : `{(${copy})}`
  })
  const spellings = [...imports].map((imported) => markers(imported).join(imported))
  return `async function ${name}() {\n${copies.join('\n')}\n[${spellings.join()}] }`
}

/** The top-level statement around a node, without its `export`. */
function outermostCode(node: Node): Node {
  return /^(?:Program|Export)/.test(node.parent!.type) ? node : outermostCode(node.parent!)
}

/** The text of a method starts at its name, or at a word such as `async` or `get` before that. */
function spanOfText(node: Node, text: string): Span {
  const { parent } = node
  const isShorthand = parent?.type === 'Property' && (parent.method || parent.kind !== 'init')
  if (!(isShorthand || parent?.type === 'MethodDefinition') || parent.value !== node) return node
  const isStatic = 'static' in parent && parent.static
  return { start: isStatic ? nextToken(text, parent.start + 'static'.length) : parent.start, end: parent.end }
}
