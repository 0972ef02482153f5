import type { Node } from 'oxc-parser'
import { closest, headName, isFunction, lastName, parentOf, walk } from './ast.ts'

const TEST_API = /^(?:test|it|describe|suite|bench|(?:before|after|around)(?:Each|All)|onTest(?:Finished|Failed))$/

export const IMPORTS_VITEST = /\bfrom\s*["']vitest["']/

function isArgumentOfTestApi(node: Node): boolean {
  const call = parentOf(node)
  return isFunction(node) && call?.type === 'CallExpression' && TEST_API.test(headName(call) ?? '')
}

/** Whether a function is the body of a test, hook or suite. */
export function isTestBody(node: Node): boolean {
  if (!isArgumentOfTestApi(node)) return false
  // A function of the program's own may be called `describe` too, but it is not called from the top level down.
  const outer = closest(node, isFunction)
  return outer === undefined || closest(node, isTestBody) !== undefined
}

/** Whether a test file has `test.only(…)` or `{ only: true }`, under whatever name its tests are declared. */
export function usesOnly(program: Node): boolean {
  let found = false
  walk(program, (node) => {
    const isCalled = node.parent?.type === 'MemberExpression' || node.parent?.type === 'CallExpression'
    found ||= node.type === 'MemberExpression' && lastName(node) === 'only' && isCalled
    found ||= node.type === 'Property' && lastName(node.key) === 'only' && 'value' in node.value && !!node.value.value
  })
  return found
}
