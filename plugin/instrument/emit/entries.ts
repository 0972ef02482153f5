// The code with which each kind of edited function starts and ends.
import type { PathKey, StopwatchHooks } from '../../protocol/hooks.ts'
import type { BodyEditor } from './body-editor.ts'
import { assign, call, code, literal, member } from './code.ts'
import type { Code } from './code.ts'
import { RESTORE_MESSAGE } from './exceptions.ts'
import type { Shell } from './shell.ts'
import type { ValueHooks } from './values.ts'
import { ERROR, lifetimeOf, NOTHING_PENDING, PENDING, PROBES, RESUMABLE, STOPWATCH, variable } from './variables.ts'

const TARGET = member(PROBES, 'target')
const EXITS = member(PROBES, 'exits')
const DEPTH = member(TARGET, 'depth')
const OUTER_DEPTH = variable<number>('d')
const FAILED = variable<boolean>('x')

export function targetShell(body: BodyEditor, path: Code<PathKey>, { onEntry, onReturn }: ValueHooks): Shell {
  const { hasFollowers, hasHeaderCalls } = body.placed
  const enter = body.isResumable
    ? [assign(RESUMABLE, call(TARGET, 'enterResumable')), assign(STOPWATCH, member(RESUMABLE, 'stopwatch'))]
    : [assign(OUTER_DEPTH, DEPTH), assign(STOPWATCH, call(TARGET, 'enter'))]
  const exit = body.isResumable
    ? call(RESUMABLE, 'exit', path, PENDING, FAILED)
    : call(EXITS, 'add', path, PENDING, FAILED, STOPWATCH)
  const lifetime = lifetimeOf(body.placed)
  if (hasFollowers) body.variables.set(lifetime, undefined)
  return {
    prepare: hasHeaderCalls ? `${call(TARGET, 'afterHeader')};` : '',
    declarations: [...enter, NOTHING_PENDING, assign(FAILED, literal(false))],
    onEntry: `${hasFollowers ? `${assign(lifetime, call(TARGET, 'callbacks', STOPWATCH))};` : ''} ${onEntry}`,
    onThrow: `${assign(FAILED, literal(true))}; ${member(EXITS, 'failures')}++; ${call(EXITS, 'threw', ERROR, PENDING)};`,
    onExit: [restoreDepth(body), endLifetime(body), onReturn && `if (!${FAILED}) { ${onReturn} }`, `${exit};`].join(
      ' ',
    ),
  }
}

/** A callback counts where its execution does, and reaches that through a variable of the target's. */
export function callbackShell(body: BodyEditor): Shell {
  const callbacks = lifetimeOf(body.placed.lead!)
  const pace = member(PROBES, 'pace')
  const resumable = call(callbacks, 'enterResumable', pace)
  const enter = body.isResumable
    ? [`${RESUMABLE} = ${resumable}`, assign(STOPWATCH, member(RESUMABLE, 'stopwatch'))]
    : [assign(OUTER_DEPTH, DEPTH), assign(STOPWATCH, call(callbacks, 'enter', pace))]
  const leave = body.isResumable
    ? call(code<StopwatchHooks>(RESUMABLE), 'leave')
    : `if (${STOPWATCH} !== void 0) ${call(code<StopwatchHooks>(STOPWATCH), 'leave')}`
  return {
    declarations: [...enter, NOTHING_PENDING],
    onEntry: countRun(body),
    onThrow: RESTORE_MESSAGE,
    onExit: `${restoreDepth(body)} ${leave};`,
  }
}

export function plainShell(body: BodyEditor): Shell {
  const lifetime = body.placed.hasFollowers ? [`${lifetimeOf(body.placed)} = ${call(PROBES, 'lifetime')}`] : []
  return {
    declarations: [PENDING, ...lifetime],
    onEntry: countRun(body),
    onThrow: RESTORE_MESSAGE,
    onExit: endLifetime(body),
  }
}

/** A target needs no counter for this: its runs are its calls. */
function countRun(body: BodyEditor): string {
  const { outline, lead } = body.placed
  if (!outline) return ''
  const late = lead ? ` ${body.counter(outline.lateRuns)} += !${member(lifetimeOf(lead), 'open')};` : ''
  return `${body.count(outline.runs)}; ${member(member(PROBES, 'totals'), 'work')}++;${late}`
}

/** It is an assignment and comes first, so that it is done even if the stack has no room for another call. */
function restoreDepth({ isResumable }: BodyEditor): string {
  return isResumable
    ? `if (!${member(RESUMABLE, 'suspended')}) ${assign(DEPTH, member(RESUMABLE, 'outerDepth'))};`
    : `${assign(DEPTH, OUTER_DEPTH)};`
}

function endLifetime({ placed }: BodyEditor): string {
  const lifetime = lifetimeOf(placed)
  return placed.hasFollowers ? `if (${lifetime} !== void 0) ${assign(member(lifetime, 'open'), literal(false))};` : ''
}
