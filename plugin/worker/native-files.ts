import { append, exec } from '../../common/intrinsics.ts'
import { node } from './node.ts'

/** From version 22 on, Node tells of each `import()` that it carries out itself. */
const IMPORTS = 'tracing:module.import:start'
const PATH_OR_URL = /^(?:\.{0,2}\/|file:)/
const MOST_IMPORTS = 10_000

interface Import {
  url: string
  parentURL?: string
}

/** The project's files that Node loaded past Vite, and that so ran without edits. */
export class NativeFiles {
  #imports: Import[] = []
  readonly #onImport = (message: unknown): void => {
    const { url, parentURL } = message as Import
    if (typeof url === 'string' && this.#imports.length < MOST_IMPORTS && exec(PATH_OR_URL, url))
      append(this.#imports, { url, parentURL })
  }

  constructor() {
    node?.channels.subscribe(IMPORTS, this.#onImport)
  }

  /** Call it once the test file has ended. */
  finish(): string[] {
    node?.channels.unsubscribe(IMPORTS, this.#onImport)
    // Vitest gives each module a `require`, whose cache in a vm pool is not Node's own. A browser has none.
    const required = typeof require === 'function' ? Object.keys(require.cache ?? {}) : []
    return [...required, ...this.#imports.flatMap(pathOf)].filter((file) => !file.includes('node_modules'))
  }
}

function pathOf({ url, parentURL }: Import): string[] {
  const { URL, fileURLToPath } = node!.urls
  try {
    return [fileURLToPath(new URL(url, parentURL))]
  } catch {
    // The import has failed too.
    return []
  }
}
