import type { Writable } from 'node:stream'
import type { CliOptions } from 'vitest/node'
import type { CommandRequest } from '../../plugin/registry.ts'
import { CerError, isCerError } from '../../common/error.ts'
import { exitCodes } from '../command.ts'
import { commandPlugin } from './command-plugin.ts'
import { inEveryProject } from './projects.ts'
import { loadUserVitest, type UserVitest } from './user-vitest.ts'

/** Finishes the parsing as Vitest's own command does. */
export function parseArguments({ vitest }: UserVitest, args: string[]): { filter: string[]; options: CliOptions } {
  let parsed
  try {
    parsed = vitest.parseCLI(['vitest', 'run', ...args])
  } catch (error) {
    throw new CerError(`Vitest does not take these arguments. ${(error as Error).message}`)
  }
  const { exclude, ...options } = parsed.options
  if (exclude) Object.assign(options, { cliExclude: [exclude].flat() })
  if (parsed.filter.some((filter) => filter.includes(':'))) options.includeTaskLocation ??= true
  return { filter: parsed.filter.map((filter) => filter.replaceAll('\\', '/')), options }
}

/** Runs the project's own Vitest on its own config, with the plugin added. Gives the exit code. Vitest prints to `stdout`, if given. */
export async function record(request: CommandRequest, vitestArguments: string[], stdout?: Writable): Promise<number> {
  const user = await loadUserVitest(process.cwd())
  const { filter, options } = parseArguments(user, vitestArguments)
  if ('help' in options) return exitCodes.done
  const plugins = [commandPlugin(request), inEveryProject(user, () => commandPlugin(request))]
  try {
    const vitest = await user.vitest.startVitest('test', filter, options, { plugins }, { stdout })
    if (!vitest.shouldKeepServer()) await vitest.exit()
  } catch (error) {
    if (isCerError(error)) throw error
    console.error('Vitest could not start.', error)
    // A server that started halfway would keep the process alive.
    process.exit(exitCodes.failed)
  }
  return Number(process.exitCode ?? exitCodes.done)
}
