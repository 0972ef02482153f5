import picomatch from 'picomatch'
import { ANONYMOUS, RETURNED } from './anonymous.ts'
import { isSourceFile } from './file-names.ts'

/** One entry of the `targets` option. */
export interface Selector {
  text: string
  excludes: boolean
  /** A path or glob. Without one, the name is sought in the whole project. */
  path: string | undefined
  name: string
  /** Given in place of a name, as in `src/routes.ts:12`. */
  line: number | undefined
  fitsName(name: string): boolean
}

export function parseSelector(text: string): Selector {
  const excludes = text.startsWith('!')
  const written = excludes ? text.slice(1) : text
  const [, file, line] = /^([^#]+):(\d+)$/.exec(written) ?? []
  const isPlace = file !== undefined && isSourceFile(file)
  const body = isPlace ? `${file}#` : written
  // The `#` of a private name follows a dot, a brace, a comma or an accessor's keyword, and does not end the path.
  const divider = body.search(/(?<!^|[.{,]|\b[gs]et )#/)
  const path =
    divider < 0
      ? undefined
      : body
          .slice(0, divider)
          .replace(/\\(?=[\w*])/g, '/')
          .replace(/^\.\/(?=.)/, '')
  const name = body.slice(divider + 1)
  return {
    text,
    excludes,
    path,
    name,
    line: isPlace ? Number(line) : undefined,
    fitsName: name === '' ? () => false : nameMatcher(name),
  }
}

/** The literal text comes first, since `List.[Symbol.iterator]` looks like a glob. */
function nameMatcher(pattern: string): (name: string) => boolean {
  // In bash mode a star also crosses slashes, which a name such as `routes./users` may hold.
  const glob = picomatch(pattern.normalize(), { bash: true, nobracket: true, dot: true, nonegate: true })
  return (name) => name === pattern || glob(name.normalize())
}

/** Text that any file holding the named function must have, if there is such a word. */
export function requiredWord({ name }: Selector): string | undefined {
  const word = /(?:^|[. ])(#?[\w$]+)(?:~[\w-]+)?$/.exec(name)?.[1]
  return ['default', RETURNED, ANONYMOUS, 'children'].includes(word!) ? undefined : word
}
