import { NativeFloat64Array, SafeMap } from '../../../common/intrinsics.ts'
import type { InterruptedPath, PathKey, PathRecording } from '../../protocol/recording.ts'
import type { TargetTable } from '../../protocol/table.ts'

const MOST_DENSE_PATHS = 2048
const MOST_SPARSE_PATHS = 128
const MOST_INTERRUPTED_PATHS = 1024

export class PathCounts {
  private readonly dense: Float64Array
  private readonly sparse = new SafeMap<PathKey, { count: number }>()
  private readonly interrupted = new SafeMap<string, InterruptedPath>()
  private readonly isDense: boolean
  private readonly mostTrips: Float64Array
  /** Runs whose path is not known, or found no room. */
  untracked = 0

  constructor({ paths, loops }: TargetTable) {
    this.isDense = paths <= MOST_DENSE_PATHS
    this.dense = new NativeFloat64Array(this.isDense ? paths : 0)
    this.mostTrips = new NativeFloat64Array(loops)
  }

  complete(path: PathKey): void {
    if (this.isDense === true) this.dense[path as number]++
    else this.completeSparse(path)
  }

  private completeSparse(path: PathKey): void {
    const row = this.sparse.get(path)
    if (row) row.count++
    else if (this.sparse.size < MOST_SPARSE_PATHS) this.sparse.set(path, { count: 1 })
    else this.untracked++
  }

  trip(loop: number, trips: number): void {
    if (trips > this.mostTrips[loop]) this.mostTrips[loop] = trips
  }

  interrupt(path: PathKey, site: number | undefined, caughtBy: number | undefined): void {
    const key = `${path} ${site} ${caughtBy}`
    if (this.interrupted.size >= MOST_INTERRUPTED_PATHS && !this.interrupted.has(key)) this.untracked++
    else this.interrupted.obtain(key, () => ({ path, site, caughtBy, count: 0 })).count++
  }

  snapshot(): PathRecording {
    const taken: PathRecording['taken'] = [...this.sparse].map(([path, { count }]) => ({ path, count }))
    this.dense.forEach((count, path) => count > 0 && taken.push({ path, count }))
    return {
      taken,
      interrupted: [...this.interrupted.values()],
      untracked: this.untracked,
      mostTrips: [...this.mostTrips],
    }
  }
}
