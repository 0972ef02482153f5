import path from 'node:path'
import { CerError } from '../../common/error.ts'
import { defineCommand, exitCodes } from '../command.ts'
import { parseArguments } from '../run/record.ts'
import { loadUserVitest, startAlone } from '../run/user-vitest.ts'

export default defineCommand({
  usage: 'rerun <test file> <position> [options] [-- vitest arguments]',
  description:
    'Runs one test by its position in its file: 2.3 is the third in the second suite.\n' +
    "A report gives this command for a test that Vitest's `-t` cannot pick alone.",
  operands: { min: 2, max: 2 },
  passesOn: true,
  options: { project: { value: 'name', description: 'The project to run it in, by its exact name' } },
  examples: ['rerun test/login.test.ts 2.3', 'rerun app/login.test.ts 4 -- --root app'],
  async run({ operands: [file, position], options, passedOn }) {
    if (!/^[1-9]\d*(?:\.[1-9]\d*)*$/.test(position)) throw new CerError(`"${position}" is no position, such as 2.3.`)
    const user = await loadUserVitest(process.cwd())
    const vitest = await user.vitest.createVitest('test', { ...parseArguments(user, passedOn).options, watch: false })
    try {
      const whole = (await vitest.globTestSpecifications()).find(
        ({ moduleId, project }) =>
          path.resolve(moduleId) === path.resolve(file) && (options.project ?? project.name) === project.name,
      )
      if (!whole) throw new CerError(`${file} is no test file of ${options.project ?? 'any project'}.`)
      const id = [whole.taskId, ...position.split('.').map((place) => Number(place) - 1)].join('_')
      await startAlone(vitest)
      await vitest.runTestSpecifications([whole.project.createSpecification(whole.moduleId, { testIds: [id] })])
      const hasFailed = process.exitCode === exitCodes.failed
      if (!hasFailed && vitest.state.idMap.get(id)?.type !== 'test')
        throw new CerError(`${file} has no test at position ${position}.`)
      return hasFailed ? exitCodes.failed : exitCodes.done
    } finally {
      await vitest.exit()
    }
  },
})
