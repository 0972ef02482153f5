import type * as fs from 'node:fs'

type Files = Pick<typeof fs, 'openSync' | 'closeSync' | 'writeSync' | 'readdirSync' | 'statSync'>

/** Node's own modules, without imports, which a browser could not load. Any other host is treated as a browser. */
export const node = hasPromiseHooks()
  ? {
      types: process.getBuiltinModule('node:util').types,
      promiseHooks: process.getBuiltinModule('node:v8').promiseHooks,
      ...process.getBuiltinModule('node:async_hooks'),
      runInNewContext: process.getBuiltinModule('node:vm').runInNewContext,
      channels: process.getBuiltinModule('node:diagnostics_channel'),
      urls: process.getBuiltinModule('node:url'),
      // Copies, which no spy of the user's can see.
      nextTick: process.nextTick.bind(process),
      queueMicrotask: queueMicrotask.bind(globalThis),
      getActiveResourcesInfo: process.getActiveResourcesInfo.bind(process),
      files: filesOf(process.getBuiltinModule('node:fs')),
    }
  : undefined

/** A host such as Cloudflare's has Node's modules too, with functions that only throw. */
function hasPromiseHooks(): boolean {
  try {
    process.getBuiltinModule('node:v8').promiseHooks.createHook({})()
    return true
  } catch {
    return false
  }
}

function filesOf({ openSync, closeSync, writeSync, readdirSync, statSync }: Files): Files {
  return { openSync, closeSync, writeSync, readdirSync, statSync }
}
