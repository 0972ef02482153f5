import { addReactQuery, REACT_QUERY_PACKAGES } from '../test/real/react-query.ts'
import { inTurn, printRow } from './measure.ts'
import { ZOD_CONFIG, zodWorkspace } from './real-suite.ts'
import { Workspace } from './workspace.ts'

const MANY_CALLS = `import fs from 'node:fs'
import { test } from 'vitest'
import { sum } from './sum.js'
test('many', { timeout: 0 }, () => {
  sum(CALLS)
  fs.writeFileSync('peak.txt', String(process.resourceUsage().maxRSS / 1024))
})`

function againstPlainRun(project: string, workspace: Workspace, file: string, name: string): void {
  const { plain, explained } = inTurn({
    plain: () => workspace.vitest([file]).wallMs,
    explained: () => workspace.cli(['explain', name]).wallMs,
  })
  const ratio = explained / plain
  printRow(
    `explain, ${project}'s “${name}”`,
    `${ratio.toFixed(2)} of its file's ${Math.round(plain)} ms`,
    '2',
    ratio <= 2,
  )
}

export function explain(): void {
  const zod = zodWorkspace()
  zod.configure(undefined, ZOD_CONFIG)
  againstPlainRun('zod', zod, 'src/v4/classic/tests/string.test.ts', 'email validations')
  againstPlainRun('zod', zod, 'src/v4/classic/tests/object.test.ts', 'passthrough unknown')

  const reactQuery = new Workspace(['vitest@4', ...REACT_QUERY_PACKAGES])
  reactQuery.configure(undefined, { test: addReactQuery(reactQuery) })
  againstPlainRun(
    'React Query',
    reactQuery,
    'HydrationBoundary.test.tsx',
    'should hydrate queries to the cache on context',
  )

  const workspace = new Workspace()
  workspace.write(
    'sum.js',
    'const square = (n) => n * n\nexport function sum(n) { let all = 0; while (n--) all += square(n) }',
  )
  const [fewer, more] = [1e6, 1e7].map((calls) => {
    workspace.write('sum.test.js', MANY_CALLS.replace('CALLS', String(calls)))
    const { cpuMs } = workspace.cli(['explain', 'many'])
    return { cpuMs, workerMb: Math.round(Number(workspace.read('peak.txt'))) }
  })
  const peaks = `${fewer.workerMb} MB and ${more.workerMb} MB`
  printRow("explain, the worker's peak at 1 and 10 million calls", peaks, 'flat', more.workerMb < 1.1 * fewer.workerMb)
  printRow('explain, each further call', `${Math.round((more.cpuMs - fewer.cpuMs) / 9)} ns`)
}
