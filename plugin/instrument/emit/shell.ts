import type { Node } from 'oxc-parser'
import type { Value } from '../../protocol/hooks.ts'
import { isFunction, unwrap } from '../../targets/ast.ts'
import { bindingsOf, hoistedVariables } from '../../targets/bindings.ts'
import { anchor, block, unmapped } from './anchors.ts'
import type { BodyEditor } from './body-editor.ts'
import { assign, call, literal } from './code.ts'
import { ERROR, PROBES, variable } from './variables.ts'

/** What goes around a function's body. The function itself is never wrapped, so it gains no stack frame. */
export interface Shell {
  /** Runs once the probes are there, before the declarations. */
  prepare?: string
  declarations: string[]
  onEntry: string
  onThrow: string
  onExit: string
}

export function addShell(body: BodyEditor, { prepare = '', declarations, onEntry, onThrow, onExit }: Shell): void {
  const variables = [...body.variables].map(([name, first]) => (first ? `${name} = ${first}` : name))
  const opening = [
    `var ${assign(PROBES, body.module.probesOf(body.index))};`,
    prepare,
    `var ${[...declarations, ...variables].join(', ')}; try {`,
    onEntry,
    redeclare(body),
  ].join(' ')
  const closing = `;} catch (${ERROR}) { ${onThrow} throw ${ERROR}; }${onExit && ` finally { ${onExit} }`}`

  const code = body.fn.body!
  if (code.type === 'BlockStatement') {
    const lastDirective = code.body.findLast((statement) => 'directive' in statement && statement.directive != null)
    const inside = { start: lastDirective?.end ?? code.start + 1, end: code.end - 1 }
    body.edits.wrap(inside, 'shell', unmapped(`;${opening}`), unmapped(closing))
  } else {
    const [prefix, suffix] = block(code, opening, closing)
    body.edits.wrap(code, 'shell', `${prefix}${anchor(unwrap(code).start)}return `, `;${suffix}`)
  }
}

/**
 * At the top of a body a function may share its name with another, a parameter or a `var`. Inside our `try` block it
 * may not. So it is declared under a name of ours, and assigned to a `var` as the body starts.
 */
function redeclare(body: BodyEditor): string {
  const { body: code, params } = body.fn
  const declared = code?.type === 'BlockStatement' ? (code.body as Node[]).filter(isFunction) : []
  if (declared.length === 0) return ''
  const uses = new Map<string, number>()
  const names = [...declared.map(({ id }) => id!), ...params.flatMap((node: Node) => bindingsOf(node))]
  for (const name of [...names.map((id) => id.name), ...hoistedVariables(code!)])
    uses.set(name, (uses.get(name) ?? 0) + 1)
  const assignments = declared.flatMap((node, index) => {
    const { name } = node.id!
    if (uses.get(name) === 1) return []
    const renamed = variable<Value>(`g${index}`)
    body.edits.replace(node.id!, renamed)
    body.module.edited.push(node)
    return `var ${name} = ${call(PROBES, 'named', renamed, literal(name))};`
  })
  return assignments.join(' ')
}
