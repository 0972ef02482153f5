import fs from 'node:fs'
import { inTurn, printRow } from './measure.ts'
import { Workspace } from './workspace.ts'

const FIVE_TARGETS = [
  'src/v4/core/schemas.ts#mergeValues',
  'src/v4/core/schemas.ts#handlePropertyResult',
  'src/v4/core/util.ts#isPlainObject',
  'src/v4/core/util.ts#finalizeIssue',
  'src/v4/core/errors.ts#formatError',
]

/** Every schema is built through it, so it is hot in every test file. */
const HOTTEST = 'src/v4/core/core.ts#$constructor.init'

const EVERY_FUNCTION = ['src/v4/{core,classic}/**#*', '!**/tests/**#*']

export const ZOD_CONFIG = {
  ssr: { resolve: { conditions: ['@zod/source'] } },
  test: {
    include: ['src/v4/{core,classic}/**/*.test.ts'],
    // These import packages that zod does not ship with.
    exclude: ['**/{file,redos,to-json-schema,polyfill-collision,treeshake}.test.ts'],
    testTimeout: 60_000,
  },
}

export function zodWorkspace(): Workspace {
  const workspace = new Workspace()
  for (const name of ['src', 'package.json']) {
    fs.cpSync(workspace.path(`../node_modules/zod/${name}`), workspace.path(name), { recursive: true })
  }
  return workspace
}

function runner(): (targets: string[] | undefined, ...args: string[]) => () => number {
  const workspace = zodWorkspace()
  return (targets, ...args) =>
    () => {
      workspace.configure(targets && { targets }, ZOD_CONFIG)
      return workspace.vitest(args).cpuMs
    }
}

export function fiveTargets(): void {
  const run = runner()
  const { plain, off, v8, ...recorded } = inTurn({
    plain: run(undefined),
    off: run(FIVE_TARGETS),
    'zod, five targets': run(FIVE_TARGETS, '--reporter=cer'),
    'zod, five targets, one of them its hottest function': run(FIVE_TARGETS.with(4, HOTTEST), '--reporter=cer'),
    v8: run(undefined, '--coverage', '--coverage.provider=v8'),
  })
  for (const [work, cer] of Object.entries(recorded)) {
    const share = (cer - plain) / (v8 - plain)
    const ratios = `${(cer / plain).toFixed(2)} against V8 coverage's ${(v8 / plain).toFixed(2)}`
    printRow(work, `${ratios}: ${share.toFixed(2)} of what it adds`, '0.5', share <= 0.5)
  }
  printRow('zod, plugin on and reporter off', (off / plain).toFixed(2), '1, within noise', off / plain < 1.02)
}

export function everyFunction(): void {
  const run = runner()
  const { plain, cer, istanbul } = inTurn({
    plain: run(undefined),
    cer: run(EVERY_FUNCTION, '--reporter=cer'),
    istanbul: run(undefined, '--coverage', '--coverage.provider=istanbul', '--coverage.reporter=html'),
  })
  const ratios = `${(cer / plain).toFixed(2)} against Istanbul's ${(istanbul / plain).toFixed(2)}`
  printRow('zod, every function a target', ratios, 'no slower', cer <= istanbul)
}
