// Gets the engine's own account of the stack, which needs two settings on `Error`.
import type { Entrance } from '../runtime/host.ts'
import { callWith, defineProperty, getOwnPropertyDescriptor } from '../../common/intrinsics.ts'
import { node } from './node.ts'

type Reader = (entrance: Entrance, depth: number) => unknown

const NativeError = Error
// oxlint-disable-next-line typescript/unbound-method
const { captureStackTrace } = Error

/** Runs in a realm of its own, whose `Error` no test can watch or freeze, so the settings can stay. */
const READER_IN_OWN_REALM = `Error.prepareStackTrace = (error, frames) => frames
;(entrance, depth) => {
  const holder = {}
  Error.stackTraceLimit = depth
  Error.captureStackTrace(holder, entrance)
  return holder.stack
}`

/** A browser has only the page's `Error`, which is borrowed and given back as it was. */
function readInPage(entrance: Entrance, depth: number): unknown {
  const holder: { stack?: unknown } = {}
  const handOver = (_: Error, frames: NodeJS.CallSite[]): NodeJS.CallSite[] => frames
  return withSetting('prepareStackTrace', handOver, () =>
    withSetting('stackTraceLimit', depth, () => {
      callWith(captureStackTrace, NativeError, holder, entrance)
      return holder.stack
    }),
  )
}

function withSetting(key: keyof ErrorConstructor, value: unknown, work: () => unknown): unknown {
  const original = getOwnPropertyDescriptor(NativeError, key)
  defineProperty(NativeError, key, { value, writable: true, configurable: true })
  try {
    return work()
  } finally {
    if (original) defineProperty(NativeError, key, original)
    else delete NativeError[key]
  }
}

let reader: Reader | undefined

export function readCallSites(entrance: Entrance, depth: number): NodeJS.CallSite[] {
  try {
    reader ??= node ? (node.runInNewContext(READER_IN_OWN_REALM) as Reader) : readInPage
    const frames = reader(entrance, depth)
    return typeof frames === 'object' ? (frames as NodeJS.CallSite[]) : []
  } catch {
    // The stack is full, or a browser's `Error` is frozen. Neither may reach the program.
    return []
  }
}
