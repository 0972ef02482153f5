import path from 'node:path'
import { generate } from './generated.ts'
import { inTurn, printRow } from './measure.ts'
import { FIXTURES, Workspace } from './workspace.ts'

/** The wall time of Vitest on one test that does nothing. */
export function emptyRun(): () => number {
  const workspace = new Workspace()
  workspace.write('empty.test.ts', `import { test } from 'vitest'\ntest('nothing', () => {})\n`)
  workspace.configure()
  return () => workspace.vitest([]).wallMs
}

export function reporting(): void {
  const workspace = new Workspace()
  generate(workspace, { functions: 5, functionsPerFile: 5, tests: 50 })
  workspace.configure({ targets: ['src/**#*'] })
  const { empty, report } = inTurn({
    empty: emptyRun(),
    report: () => {
      workspace.vitest(['--reporter=cer', `--reporter=${path.join(FIXTURES, 'timed-reporter.mjs')}`])
      return Number(workspace.read('reporting-ms.txt'))
    },
  })
  const result = `${(report / empty).toFixed(2)} of an empty run (${report.toFixed(0)} ms against ${empty.toFixed(0)} ms)`
  printRow('Reporting on five targets', result, '0.2', report / empty <= 0.2)
}
