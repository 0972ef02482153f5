import { generate } from './generated.ts'
import type { Size } from './generated.ts'
import { inTurn, printRow } from './measure.ts'
import { Workspace } from './workspace.ts'

const STEPS: [work: string, small: Size, large: Size][] = [
  [
    '500, then 5,000 targets',
    { functions: 500, functionsPerFile: 50, tests: 10 },
    { functions: 5000, functionsPerFile: 50, tests: 10 },
  ],
  [
    '1,000, then 10,000 tests',
    { functions: 5, functionsPerFile: 5, tests: 1000 },
    { functions: 5, functionsPerFile: 5, tests: 10_000 },
  ],
  [
    'A 2,000-line, then a 20,000-line file',
    { functions: 200, functionsPerFile: 200, tests: 10 },
    { functions: 2000, functionsPerFile: 2000, tests: 10 },
  ],
]

/** What recording adds to the time of a run, and the peak memory of the recorded run. */
function cost(size: Size): { addedMs: number; peakMb: number } {
  const workspace = new Workspace()
  generate(workspace, size)
  workspace.configure({ targets: ['src/**#*'] })
  let peakMb = 0
  const { plain, cer } = inTurn({
    plain: () => workspace.vitest([]).cpuMs,
    cer: () => {
      const usage = workspace.vitest(['--reporter=cer'])
      peakMb = usage.peakMb
      return usage.cpuMs
    },
  })
  return { addedMs: cer - plain, peakMb }
}

export function scaling(): void {
  for (const [work, ...sizes] of STEPS) {
    const [small, large] = sizes.map(cost)
    const [time, memory] = [large.addedMs / small.addedMs, large.peakMb / small.peakMb]
    printRow(
      work,
      `added time ×${time.toFixed(1)}, peak memory ×${memory.toFixed(1)}`,
      '×10',
      time <= 10 && memory <= 10,
    )
  }
}
