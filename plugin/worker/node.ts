/** Node's own modules, without imports, which a browser could not load. */
export const node = (globalThis as { process?: Partial<NodeJS.Process> }).process?.getBuiltinModule
  ? {
      types: process.getBuiltinModule('node:util').types,
      promiseHooks: process.getBuiltinModule('node:v8').promiseHooks,
      AsyncLocalStorage: process.getBuiltinModule('node:async_hooks').AsyncLocalStorage,
    }
  : undefined
