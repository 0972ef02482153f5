import { contains, unwrap } from '../targets/ast.ts'
import type { FunctionNode } from '../targets/ast.ts'
import { isSetupFunction, needsTopOfBody } from '../targets/component.ts'
import { hoistedVariables } from '../targets/bindings.ts'
import { anchor, block, unmapped } from './anchors.ts'
import { LATE_TRY, needsLateTry } from './late-try.ts'
import type { ModulePlan } from './module-plan.ts'
import { TOO_DEEP } from './nesting.ts'
import type { Scope } from './scope.ts'
import { ABORT } from './setup-script.ts'

export const ERROR = '__cer_e'

/** What goes around a function's body. The function itself is never wrapped, so it gains no stack frame. */
export interface Shell {
  /** Gives the frame, or undefined where there is no runtime. */
  frame: string
  onEntry?: string
  onThrow?: string
  onExit?: string
}

/** All other hooks only have to return their first argument. */
const INERT_HOOKS = { call: '(() => {}).call.bind((() => {}).call)', when: '(v) => v == null ? v : (w) => w' }

/** Stands in for the frame where there is no runtime. It does what the original code did, and records nothing. */
function inertFrame({ specialHooks }: Scope): string {
  const hooks = [...specialHooks].map((hook) => `${hook}: ${INERT_HOOKS[hook]}`)
  return `new globalThis.Proxy({ ${hooks.join(', ')} }, { get: (o, k) => o[k] ?? ((v) => v) })`
}

export function addShell(scope: Scope, { frame, onEntry = '', onThrow = '', onExit }: Shell): void {
  const variables = [...scope.variables].map(([name, first]) => (first ? `, ${name} = ${first}` : `, ${name}`))
  const declaration = `var ${scope.frame} = (${frame}) ?? ${inertFrame(scope)}${variables.join('')};`
  const onCatch = `${onThrow} ${scope.frame}.threw(${ERROR});`
  const guard = needsLateTry(scope.module.source, scope.node) ? LATE_TRY : { opening: 'try {', closing: '}' }
  const [opening, closing] = isSetupFunction(scope.node)
    ? [`${declaration} var ${ABORT} = (${ERROR}) => { ${onCatch} ${onExit} };`, `;${ABORT} = void 0; ${onExit}`]
    : [
        `${declaration} ${guard.opening} ${onEntry}`,
        `;${guard.closing} catch (${ERROR}) { ${onCatch} throw ${ERROR}; }${onExit ? ` finally { ${onExit} }` : ''}`,
      ]

  const body = scope.node.body!
  if (body.type === 'BlockStatement') {
    const lastDirective = body.body.findLast((statement) => 'directive' in statement && statement.directive != null)
    const inside = { start: lastDirective?.end ?? body.start + 1, end: body.end - 1 }
    scope.edits.wrap(inside, 'shell', unmapped(`;${opening}`), unmapped(closing))
  } else {
    const [prefix, suffix] = block(body, opening, closing)
    scope.edits.wrap(body, 'shell', `${prefix}${anchor(unwrap(body).start)}return `, `;${suffix}`)
  }
}

/** Why a function cannot be edited, if it cannot. Inside our `try` block, a name can be declared only once. */
export function obstacleToShell(module: ModulePlan, node: FunctionNode): string | undefined {
  if (module.tooDeep.has(node)) return TOO_DEEP
  if (node.body?.type !== 'BlockStatement') return undefined
  if (node.body.body.some(needsTopOfBody)) return "Svelte allows one of its runes only at the top of a function's body"
  const declared = node.body.body.flatMap((statement) =>
    statement.type === 'FunctionDeclaration' ? statement.id!.name : [],
  )
  if (declared.length === 0) return undefined
  const taken = new Set(hoistedVariables(node.body))
  const twice = declared.find((name) => taken.size === taken.add(name).size)
  return twice && `it declares ${twice} twice`
}

/** The awaits of `await using` have no place for a hook. */
export function hasHiddenAwait(node: FunctionNode): boolean {
  return contains(node.body!, (child) => child.type === 'VariableDeclaration' && child.kind === 'await using')
}
