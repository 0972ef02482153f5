import type { MarkHandle } from '../../protocol/hooks.ts'
import type * as recorded from '../../protocol/recording.ts'

/** Counts the entries into a target from one place. */
export class Arrivals implements MarkHandle, recorded.Arrivals {
  fresh = 0
  recursive = 0
  route: recorded.CodePosition[] | undefined = undefined
  traceId: number | undefined = undefined

  snapshot(): recorded.Arrivals {
    const { fresh, recursive, route, traceId } = this
    return { fresh, recursive, route, traceId }
  }
}
