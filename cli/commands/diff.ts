import path from 'node:path'
import { CerError } from '../../common/error.ts'
import type { Profile, Target } from '../../reporter/profile/model.ts'
import { readProfile } from '../../reporter/profile/read.ts'
import { renderSideBySide } from '../../reporter/render-changes.ts'
import { defineCommand, exitCodes } from '../command.ts'
import { formatOption, printChanges, printOptions } from '../compare/print.ts'
import { pickTargets } from '../pick-targets.ts'

const MOST_LISTED = 10

export default defineCommand({
  usage: 'diff <base> <head> [options]',
  description:
    'Tells what changed between two profiles. Exits with 1 only if a budget is broken.\n' +
    'With --left and --right, sets two different functions side by side, from one profile or two.',
  operands: { min: 1, max: 2 },
  options: {
    format: formatOption,
    left: { value: 'function', description: 'A target of the first profile, by name or id' },
    right: { value: 'function', description: 'A target of the last profile, by name or id' },
  },
  examples: [
    'diff old/profile.json cer-report/profile.json',
    'diff old/profile.json cer-report/profile.json --format html > changes.html',
    'diff cer-report/profile.json --left quickSort --right mergeSort',
  ],
  run({ operands, options: { format, left, right } }) {
    if ((left === undefined) !== (right === undefined)) throw new CerError('--left and --right go together.')
    if (left === undefined && operands.length < 2) throw new CerError('Name two profiles: the base, and then the head.')
    const [base, head = base] = operands.map((file) => readProfile(file))
    if (left === undefined || right === undefined) {
      return printChanges({ base, head }, format, { base: path.dirname(operands[0]), head: path.dirname(operands[1]) })
    }

    const sides = {
      base: { profile: base, target: findTarget(base, left, operands[0]) },
      head: { profile: head, target: findTarget(head, right, operands.at(-1)!) },
    }
    process.stdout.write(renderSideBySide(sides, printOptions(format)))
    return exitCodes.done
  },
})

function findTarget(profile: Profile, name: string, file: string): Target {
  const found = pickTargets(profile, [name], file)
  if (found.length === 1) return found[0]
  const choices = found.slice(0, MOST_LISTED).map(({ id }) => `\n  ${id}`)
  throw new CerError(`${file} has several targets named "${name}". Name one such as:${choices.join('')}`)
}
