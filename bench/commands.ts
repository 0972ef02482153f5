import { execFileSync } from 'node:child_process'
import { generate } from './generated.ts'
import { inTurn, printRow } from './measure.ts'
import { emptyRun } from './reporting.ts'
import { Workspace } from './workspace.ts'

/** Reruns the tests after an edit, as watch mode does, and notes how long that took. */
const RERUN = `import fs from 'node:fs'
import { startVitest } from 'vitest/node'
const vitest = await startVitest('test', [], { watch: true, reporters: process.argv.slice(2), server: { watch: null } })
await vitest.vite.watcher.close()
fs.appendFileSync('src/part0.ts', '\\n')
vitest.invalidateFile(fs.realpathSync('src/part0.ts'))
const start = performance.now()
await vitest.rerunTestSpecifications(await vitest.globTestSpecifications())
fs.writeFileSync('rerun-ms.txt', String(performance.now() - start))
await vitest.close()
`

function timeCommands(functions: number): Record<string, number> {
  const workspace = new Workspace()
  const git = (...args: string[]): unknown => execFileSync('git', args, { cwd: workspace.root })
  generate(workspace, { functions, functionsPerFile: Math.min(functions, 50), tests: 50 })
  workspace.configure({ targets: ['src/**#*'] })
  workspace.write('rerun.mjs', RERUN)
  workspace.write('.gitignore', 'cer-report\nbase\nagain\nnode_modules\n')
  git('init', '--quiet')
  git('add', '--all')
  git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '--quiet', '--message=Base')
  workspace.vitest(['--reporter=cer'])
  workspace.cli(['report', 'cer-report/profile.json', '--out-dir', 'base'])
  workspace.write(
    'src/part0.ts',
    workspace.read('src/part0.ts').replace('Math.abs(item)', 'Math.abs(Math.round(item))'),
  )

  const command =
    (...args: string[]) =>
    (): number =>
      workspace.cli(args).wallMs
  const rerun = (reporter: string) => (): number => {
    workspace.node(['rerun.mjs', reporter])
    return Number(workspace.read('rerun-ms.txt'))
  }
  return inTurn({
    empty: emptyRun(),
    '`vitest run`, for comparison': () => workspace.vitest([]).wallMs,
    '`run`': command('run', 'src/**#*'),
    '`list`': command('list'),
    '`report`': command('report', 'cer-report/profile.json', '--out-dir', 'again'),
    '`diff`': command('diff', 'base/profile.json', 'cer-report/profile.json'),
    '`compare`, one function changed': command('compare', 'HEAD'),
    'A plain watch rerun, for comparison': rerun('default'),
    'A watch rerun': rerun('cer'),
  })
}

export function commands(): void {
  const [{ empty, ...small }, large] = [5, 1000].map(timeCommands)
  for (const [name, ms] of Object.entries(small)) {
    printRow(
      name,
      `${(ms / empty).toFixed(1)} empty runs on 5 functions, ${(large[name] / large.empty).toFixed(1)} on 1,000`,
    )
  }
}
