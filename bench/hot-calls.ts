import fs from 'node:fs'
import path from 'node:path'
import { inTurn, printRow } from './measure.ts'
import { FIXTURES, Workspace } from './workspace.ts'

interface Measured {
  calls: number
  nanoseconds: number
  peakMb: number
}

const WORKLOADS = [
  { name: 'Recursive, numeric', run: 'runNumeric', target: 'fibonacci', share: 30, rounds: 200 },
  { name: 'Recursive, over objects', run: 'runObjects', target: 'total', share: 30, rounds: 200 },
  { name: 'Method with four callees', run: 'runMethod', target: 'Basket.charge', share: 30, rounds: 200 },
  { name: 'Callback of `sort`', run: 'runCallback', target: 'byLastDigits', share: 30, rounds: 200 },
  { name: 'Async function', run: 'runAsync', target: 'load', share: 5, rounds: 25 },
  { name: 'Generator', run: 'runGenerator', target: 'pair', share: 5, rounds: 25 },
]

/** vi.fn keeps every call, so it gets only about a million. */
const SPY_ROUNDS = 5

function runHot(workspace: Workspace, run: string, rounds: number, way: { target?: string; spy?: true }): Measured {
  fs.cpSync(path.join(FIXTURES, 'hot'), workspace.root, { recursive: true })
  if (way.spy)
    workspace.write(
      'workloads.ts',
      `import { vi } from 'vitest'\n${workspace.read('workloads.ts').replaceAll('/* spy */ (', 'vi.fn(')}`,
    )
  workspace.configure(way.target ? { targets: [`workloads.ts#${way.target}`] } : undefined)
  workspace.vitest(way.target ? ['--reporter=cer'] : [], { WORKLOAD: run, ROUNDS: String(rounds) })
  const measured: Measured = JSON.parse(workspace.read('measured.json'))
  const recorded: number = way.target
    ? JSON.parse(workspace.read('cer-report/profile.json')).targets[0].calls
    : measured.calls
  if (recorded !== measured.calls)
    throw new Error(`${way.target}: ${measured.calls} calls were made and ${recorded} recorded.`)
  return measured
}

export function hotCalls(): void {
  const workspace = new Workspace()
  for (const { name, run, target, share, rounds } of WORKLOADS) {
    const { plain, cer, spy } = inTurn({
      plain: () => runHot(workspace, run, rounds, {}).nanoseconds,
      cer: () => runHot(workspace, run, rounds, { target }).nanoseconds,
      spy: () => runHot(workspace, run, SPY_ROUNDS, { spy: true }).nanoseconds,
    })
    const ratio = (spy - plain) / (cer - plain)
    const added = `${(cer - plain).toFixed(0)} ns against ${(spy - plain).toFixed(0)} ns`
    printRow(name, `1/${ratio.toFixed(ratio < 10 ? 1 : 0)} of vi.fn (${added})`, `1/${share}`, ratio >= share)
  }
}

export function memory(): void {
  const workspace = new Workspace()
  const [few, many] = [42, 412].map((rounds) => ({
    ...runHot(workspace, 'runNumeric', rounds, { target: 'fibonacci' }),
    kilobytes: workspace.read('cer-report/profile.json').length / 1000,
  }))
  const grown = many.peakMb - few.peakMb
  const sizes = `profile ${few.kilobytes.toFixed(1)} kB, then ${many.kilobytes.toFixed(1)} kB`
  printRow(
    '10 million, then 100 million calls',
    `peak memory differs by ${Math.abs(grown).toFixed(1)} MB; ${sizes}`,
    '10 MB',
    grown <= 10,
  )
}
