import { NativeFloat64Array, SafeMap } from '../../../common/intrinsics.ts'
import type { PathHooks, PathKey } from '../../protocol/hooks.ts'
import type { PathRecording } from '../../protocol/recording.ts'

const MOST_DENSE_PATHS = 2048
const MOST_SPARSE_PATHS = 128

/** How often each path through one target ran. */
export class PathCounts implements PathHooks {
  private readonly dense: Float64Array
  private readonly sparse = new SafeMap<PathKey, { count: number }>()
  private readonly isDense: boolean
  interrupted = 0
  untracked = 0

  constructor(possible: number) {
    this.isDense = possible <= MOST_DENSE_PATHS
    this.dense = new NativeFloat64Array(this.isDense ? possible : 0)
  }

  complete(path: PathKey): void {
    if (this.isDense) this.dense[path as number]++
    else this.completeSparse(path)
  }

  private completeSparse(path: PathKey): void {
    const row = this.sparse.get(path)
    if (row) row.count++
    else if (this.sparse.size < MOST_SPARSE_PATHS) this.sparse.set(path, { count: 1 })
    else this.untracked++
  }

  snapshot(): PathRecording {
    const taken: PathRecording['taken'] = [...this.sparse].map(([path, { count }]) => ({ path, count }))
    this.dense.forEach((count, path) => count > 0 && taken.push({ path: path as PathKey, count }))
    return { taken, interrupted: this.interrupted, untracked: this.untracked }
  }
}
