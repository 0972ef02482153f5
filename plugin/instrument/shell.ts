import { contains, unwrap } from '../targets/ast.ts'
import type { FunctionNode } from '../targets/ast.ts'
import { isSetupFunction, needsTopOfBody } from '../targets/component.ts'
import { hoistedVariables } from '../targets/bindings.ts'
import { anchor, block, unmapped } from './anchors.ts'
import { LATE_TRY, needsLateTry } from './late-try.ts'
import type { ModulePlan } from './module-plan.ts'
import { TOO_DEEP } from './nesting.ts'
import { PROBES, STEP } from './probes.ts'
import type { Scope } from './scope.ts'
import { ABORT } from './setup-script.ts'

export const ERROR = '__cer_e'
export const THREW = `${PROBES}.module.threw(${ERROR}, ${STEP});`

/** What goes around a function's body. The function itself is never wrapped, so it gains no stack frame. */
export interface Shell {
  /** Declares the probes and the step. `inert` stands in for the probes where there is no runtime. */
  start: (inert: string) => string
  onEntry?: string
  onThrow?: string
  onExit?: string
}

/** All other hooks only have to return their first argument. */
const INERT_HOOKS = { call: 'o.call.bind(o.call)', when: '(v) => v == null ? v : o' }

/** A function that is also each of its own members. With it edited code does what the original did, and no more. */
function inert({ specialHooks }: Scope): string {
  const hooks = [...specialHooks].map((hook) => `k === "${hook}" ? ${INERT_HOOKS[hook]} : `)
  return `new globalThis.Proxy((v) => v, { get: (o, k, p) => ${hooks.join('')}p })`
}

export function addShell(scope: Scope, { start, onEntry = '', onThrow = THREW, onExit }: Shell): void {
  const variables = [...scope.variables].map(([name, first]) => (first ? `, ${name} = ${first}` : `, ${name}`))
  const declaration = `var ${start(inert(scope))}${variables.join('')};`
  const guard = needsLateTry(scope.module.source, scope.node) ? LATE_TRY : { opening: 'try {', closing: '}' }
  const [opening, closing] = isSetupFunction(scope.node)
    ? [
        `${declaration} var ${ABORT} = (${ERROR}) => { ${onThrow} ${onExit} }; ${onEntry}`,
        `;${ABORT} = void 0; ${onExit}`,
      ]
    : [
        `${declaration} ${guard.opening} ${onEntry}`,
        `;${guard.closing} catch (${ERROR}) { ${onThrow} throw ${ERROR}; }${onExit ? ` finally { ${onExit} }` : ''}`,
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
