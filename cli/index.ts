#!/usr/bin/env node
import { createRequire } from 'node:module'
import { printable } from '../common/safe-text.ts'
import { CerError, isCerError } from '../common/error.ts'
import { columns, type Command, exitCodes } from './command.ts'

// Each command loads its own libraries, and only when it runs.
const commands: Record<string, { summary: string; load: () => Promise<{ default: Command }> }> = {
  run: { summary: 'Run the tests and report on the given functions', load: () => import('./commands/run.ts') },
  explain: { summary: 'Tell what one test did, and why it fails', load: () => import('./commands/explain.ts') },
  list: { summary: 'Show the names that can be targets', load: () => import('./commands/list.ts') },
  rerun: { summary: 'Run one test by its position in its file', load: () => import('./commands/rerun.ts') },
  report: { summary: 'Merge stored profiles or traces, and render them', load: () => import('./commands/report.ts') },
  trace: { summary: 'Export a trace for Perfetto or speedscope', load: () => import('./commands/trace.ts') },
  diff: { summary: 'Tell what changed between two profiles', load: () => import('./commands/diff.ts') },
  compare: { summary: 'Record two versions and tell what changed', load: () => import('./commands/compare.ts') },
  comment: { summary: 'Tell a pull request what changed', load: () => import('./commands/comment.ts') },
}

const help = `Usage: vitest-cer <command> [options]

Explains, in plain English, how your functions really ran in your Vitest tests.

Commands:
${columns(Object.entries(commands).map(([name, { summary }]) => [name, summary]))}

Run \`vitest-cer <command> --help\` for a command's options, and \`vitest-cer --version\` for the version.

Exit codes: 0 done, 1 a test failed or a budget was broken, 2 bad arguments or input.`

async function main([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(help)
    return exitCodes.badInput
  }
  if (name === 'help' && args.length > 0) return main([args[0], '--help'])
  if (['--help', '-h', 'help'].includes(name)) {
    console.log(help)
    return exitCodes.done
  }
  if (['--version', '-v'].includes(name)) {
    console.log(createRequire(import.meta.url)('vitest-cer/package.json').version)
    return exitCodes.done
  }
  if (!Object.hasOwn(commands, name)) {
    throw new CerError(`Unknown command "${name}". The commands are ${Object.keys(commands).join(', ')}.`)
  }
  const { default: command } = await commands[name].load()
  return command(args)
}

// A reader such as `head` may close the pipe early, which is no fault. A full disk is one.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit()
  console.error(`vitest-cer: Cannot write to standard output: ${printable(error.message)}`)
  process.exit(exitCodes.badInput)
})

try {
  process.exitCode = await main(process.argv.slice(2))
} catch (error) {
  if (!isCerError(error)) throw error
  console.error(`vitest-cer: ${printable(error.message)}`)
  process.exitCode = exitCodes.badInput
}
