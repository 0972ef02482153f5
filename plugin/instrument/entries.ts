// The code with which each kind of edited function starts and ends.
// A call that gives a variable its probes or its resumable is passed the probes, so that their stand-in returns itself.
import { PROBES, RESUMABLE, STEP, STEP_DONE, WATCHER } from './probes.ts'
import type { Scope } from './scope.ts'
import { ERROR } from './shell.ts'
import type { Shell } from './shell.ts'

const TARGET = `${PROBES}.target`
const EXITS = `${PROBES}.exits`
const OUTER_DEPTH = '__cer_d'
const FAILED = '__cer_x'
const CALLBACKS = '__cer_c'

export interface TargetParts {
  /** The code for the number of the path so far. */
  path: string
  label: string
  hasCallbacks: boolean
  onEntry: string
  onReturn: string
}

function link({ module, owner, node }: Scope, inert: string): string {
  return `${PROBES} = (${PROBES} = (${module.link(owner, node)}) ?? ${inert})(${PROBES})`
}

/** It is an assignment and comes first, so that it is done even if the stack has no room for another call. */
function restoreDepth({ isResumable }: Scope): string {
  return isResumable
    ? `if (${RESUMABLE}.suspended === false) ${TARGET}.depth = ${RESUMABLE}.outerDepth;`
    : `${TARGET}.depth = ${OUTER_DEPTH};`
}

export function bystanderShell(scope: Scope): Shell {
  return { start: (inert) => `${link(scope, inert)}, ${STEP}` }
}

export function targetShell(scope: Scope, { path, label, hasCallbacks, onEntry, onReturn }: TargetParts): Shell {
  const enter = scope.isResumable
    ? `${RESUMABLE} = ${TARGET}.enterResumable(${PROBES}), ${WATCHER} = ${RESUMABLE}.stopwatch`
    : `${OUTER_DEPTH} = ${TARGET}.depth, ${WATCHER} = ${TARGET}.enter()`
  const exit = scope.isResumable
    ? `${RESUMABLE}.exit(${path}, ${STEP}, ${FAILED}, "${label}");`
    : `${EXITS}.add(${path}, ${STEP}, ${FAILED}, ${WATCHER}, "${label}");`
  const [declare, open, close] = hasCallbacks
    ? [
        `, ${CALLBACKS}`,
        `${CALLBACKS} = ${TARGET}.callbacks(${PROBES}, ${WATCHER});`,
        `if (${CALLBACKS} !== void 0) ${CALLBACKS}.open = false;`,
      ]
    : ['', '', '']
  return {
    start: (inert) => `${link(scope, inert)}, ${enter}, ${STEP_DONE}, ${FAILED} = false${declare}`,
    onEntry: `${open} ${onEntry}`,
    onThrow: `${FAILED} = true; ${EXITS}.failures++; ${EXITS}.threw(${ERROR}, ${STEP});`,
    onExit: `${restoreDepth(scope)} ${close} ${onReturn && `if (${FAILED} === false) { ${onReturn} }`} ${exit}`,
  }
}

/** An inline callback counts where its execution does, and reaches that through a variable of the target's. */
export function callbackShell(scope: Scope): Shell {
  const isPresent = `typeof ${CALLBACKS} === "object"`
  const callbacks = `(${isPresent} ? ${CALLBACKS} : ${PROBES})`
  const enter = scope.isResumable
    ? `${RESUMABLE} = ${callbacks}.enterResumable(${PROBES}), ${WATCHER} = ${RESUMABLE}`
    : `${OUTER_DEPTH} = ${TARGET}.depth, ${WATCHER} = ${callbacks}.enter()`
  return {
    start: (inert) => `${PROBES} = ${isPresent} ? ${CALLBACKS}.probes : ${inert}, ${enter}, ${STEP_DONE}`,
    onExit: `${restoreDepth(scope)} if (${WATCHER} !== void 0) ${WATCHER}.leave();`,
  }
}
