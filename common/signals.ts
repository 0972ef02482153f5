// What frameworks throw to steer the program. None is an error. Each stands in a profile as a type of exception.

/** What React's `use` throws to suspend. Its class is plain `Error`. */
export const REACT_SUSPENSION = 'SuspenseException'
/** Anything with a `then` method, other than a plain promise. */
export const THENABLE = 'thenable'
/** What Next.js throws from `redirect` and `notFound`. Its class is plain `Error`. */
export const NEXT_NAVIGATION = 'NextNavigation'

export type Signal = 'suspension' | 'navigation'

export const SIGNALS: ReadonlyMap<string, Signal> = new Map([
  [REACT_SUSPENSION, 'suspension'],
  [THENABLE, 'suspension'],
  ['Promise', 'suspension'],
  [NEXT_NAVIGATION, 'navigation'],
  // The loaders and actions of Remix and React Router throw one.
  ['Response', 'navigation'],
])
