import type { Node } from 'oxc-parser'
import { closest, headName, isFunction, parentOf } from './ast.ts'

const TEST_API = /^(?:test|it|describe|suite|bench|(?:before|after|around)(?:Each|All)|onTest(?:Finished|Failed))$/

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
