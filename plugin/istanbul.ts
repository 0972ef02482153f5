/** Vite gives the same one to all hooks on one trip of a module through the plugins. */
export interface Pass<Map extends object = object> {
  /** Vite's own record of the way back from the module's code, which it goes on using. */
  getCombinedSourcemap(): Map
  environment: { name: string }
}

/**
 * Vitest 4's Istanbul provider prints a module's map inside its code, and takes the code's own map from a second print
 * that lacks these keys. Each one that is there moves every line of its map, and so would move our callers.
 */
const OPTIONAL_KEYS = ['file', 'ignoreList', 'x_google_ignoreList', 'sourceRoot', 'debugId']

/** Comes after the user's compilers and before Istanbul. */
export function prepareForIstanbul<Map extends object>(
  code: string,
  pass: Pass<Map>,
): { code: string; map: Map } | undefined {
  const map = pass.getCombinedSourcemap()
  for (const key of OPTIONAL_KEYS) Reflect.deleteProperty(map, key)
  // For a module that no plugin has changed, Vite makes a new map each time that it is asked.
  return map === pass.getCombinedSourcemap() ? undefined : { code, map }
}
