import type { Count } from '../../instrument/analyse/points.ts'
import type { TargetOutline } from '../../instrument/analyse/outline.ts'
import type { ModulePlan } from '../../instrument/index.ts'
import type { Counter } from '../../protocol/hooks.ts'
import type { ModuleRecording } from '../../protocol/recording.ts'

/** If not `exact`, the code was not found in what ran, and 0 does not mean never. */
export type ReadCount = (count: Count) => { count: number; exact: boolean }

/** For code that no test loaded. */
export const NO_COUNTS: ReadCount = () => ({ count: 0, exact: true })

/** The counters of one module in one test file, and the targets in whose code any of them moved. */
export function readCounts(
  plan: ModulePlan,
  recording: ModuleRecording,
): { read: ReadCount; reached: Set<TargetOutline> } {
  const { outline } = plan
  const targets = [...outline.targets.values()]
  const values = new Map(recording.counts)
  const entries = new Set(recording.counts.map(([counter]) => outline.counters[counter].entry))
  for (const { index, depths } of recording.targets) {
    const { functions, entry } = targets[index]
    values.set(
      functions[0].runs,
      depths.reduce((calls, atDepth) => calls + atDepth, 0),
    )
    entries.add(entry)
  }
  const valueOf = (counter: Counter): number | undefined => {
    const { first } = outline.counters[counter]
    const readFrom = plan.counters.get(first)
    return readFrom === undefined ? undefined : (values.get(readFrom + counter - first) ?? 0)
  }
  const read: ReadCount = ({ counter, minus }) => {
    const [all, part] = [valueOf(counter), minus === undefined ? 0 : valueOf(minus)]
    return all === undefined || part === undefined
      ? { count: 0, exact: false }
      : { count: Math.max(all - part, 0), exact: true }
  }
  return { read, reached: new Set([...entries].flatMap((entry) => outline.covering(entry))) }
}
