import { parseArgs } from 'node:util'
import { CerError } from '../common/error.ts'

export const exitCodes = { done: 0, failed: 1, badInput: 2 } as const

interface Option {
  description: string
  /** What the help calls its value. An option with neither this nor `choices` is a switch. */
  value?: string
  choices?: readonly string[]
  default?: string
  /** It may be given several times. */
  multiple?: true
}

type ValueOf<Given extends Option> = Given extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Given extends { multiple: true }
    ? string[]
    : Given extends { value: string }
      ? string
      : boolean

type Values<Options extends Record<string, Option>> = {
  [Name in keyof Options]: ValueOf<Options[Name]> | (Options[Name] extends { default: string } ? never : undefined)
}

interface Definition<Options extends Record<string, Option>> {
  /** What follows `vitest-cer`, such as `diff <base> <head> [options]`. */
  usage: string
  description: string
  operands: { min: number; max: number }
  /** Whether what follows `--` is for Vitest. If not, it is more operands. */
  passesOn?: boolean
  options: Options
  examples: string[]
  /** Gives the exit code. */
  run(input: { operands: string[]; options: Values<Options>; passedOn: string[] }): number | Promise<number>
}

/** Takes the arguments after the command's name, and gives the exit code. */
export type Command = (args: string[]) => Promise<number>

export function columns(rows: [string, string][]): string {
  const width = rows.reduce((widest, [left]) => Math.max(widest, left.length), 0)
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n')
}

function help({ usage, description, options, examples }: Definition<Record<string, Option>>): string {
  const rows = Object.entries(options).map(([name, option]): [string, string] => {
    const value = option.choices?.join('|') ?? option.value
    return [
      value ? `--${name} <${value}>` : `--${name}`,
      option.description + (option.default ? ` (default: ${option.default})` : ''),
    ]
  })
  return [
    `Usage: vitest-cer ${usage}`,
    description,
    `Options:\n${columns([...rows, ['-h, --help', 'Show this help']])}`,
    `Examples:\n${examples.map((example) => `  vitest-cer ${example}`).join('\n')}`,
  ].join('\n\n')
}

export function defineCommand<const Options extends Record<string, Option>>(definition: Definition<Options>): Command {
  const { usage, options, operands } = definition
  const misuse = (cause: string): CerError => new CerError(`${cause}\nUsage: vitest-cer ${usage}`)

  function parse(args: string[]): ReturnType<typeof parseArgs> {
    const types = Object.entries(options).map(([name, { value, choices, multiple = false, default: fallback }]) => [
      name,
      { type: value || choices ? 'string' : 'boolean', multiple, ...(fallback && { default: fallback }) },
    ])
    try {
      const all = { ...Object.fromEntries(types), help: { type: 'boolean', short: 'h' } }
      return parseArgs({ args, options: all, allowPositionals: true })
    } catch (error) {
      throw misuse((error as Error).message.replace(/ To specify a positional .*/, ''))
    }
  }

  return async (args) => {
    const end = definition.passesOn && args.includes('--') ? args.indexOf('--') : args.length
    const { values, positionals } = parse(args.slice(0, end))
    if (values.help) {
      console.log(help(definition as Definition<Record<string, Option>>))
      return exitCodes.done
    }
    for (const [name, value] of Object.entries(values)) {
      const { choices } = options[name]
      if ([value].flat().includes('')) throw misuse(`--${name} needs a value.`)
      if (choices && !choices.includes(value as string)) {
        throw misuse(`--${name} must be one of ${choices.join(', ')}, not "${value as string}".`)
      }
    }
    if (positionals.length < operands.min) throw misuse('An argument is missing.')
    if (positionals.length > operands.max) throw misuse(`Unexpected argument "${positionals[operands.max]}".`)
    return definition.run({ operands: positionals, options: values as Values<Options>, passedOn: args.slice(end + 1) })
  }
}
