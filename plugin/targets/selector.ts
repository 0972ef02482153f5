import { posix } from 'node:path'
import picomatch from 'picomatch'

/** One entry of the `targets` option. */
export interface Selector {
  text: string
  excludes: boolean
  /** A path or glob. Without one, the name is sought in the whole project. */
  path: string | undefined
  name: string
  fitsPath(file: string): boolean
  fitsName(name: string): boolean
}

export function parseSelector(text: string): Selector {
  const excludes = text.startsWith('!')
  const body = excludes ? text.slice(1) : text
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
    fitsPath: path === undefined ? () => true : pathMatcher(path),
    // In bash mode a star also crosses slashes, which a name such as `routes./users` may hold.
    fitsName: name === '' ? () => false : matcher(name, { bash: true, nobracket: true }),
  }
}

/** As when files are listed, a folder stands for all that is under it, unless the pattern ends in a star. */
function pathMatcher(pattern: string): (file: string) => boolean {
  const fits = matcher(pattern.replace(/(?<=.)\/$/, ''), {})
  const isWithin = (place: string): boolean =>
    fits(place) || (posix.dirname(place) !== place && isWithin(posix.dirname(place)))
  return /\*\/?$/.test(pattern) ? fits : isWithin
}

/** The literal text comes first, since `app/[id]/page.tsx` and `List.[Symbol.iterator]` look like globs. */
function matcher(pattern: string, options: picomatch.PicomatchOptions): (candidate: string) => boolean {
  const glob = picomatch(pattern.normalize(), { ...options, dot: true, nonegate: true })
  return (candidate) => candidate === pattern || glob(candidate.normalize())
}

/** Text that any file holding the named function must have, if there is such a word. */
export function requiredWord({ name }: Selector): string | undefined {
  const word = /(?:^|[. ])(#?[\w$]+)(?:~[\w-]+)?$/.exec(name)?.[1]
  return word === 'default' ? undefined : word
}
