import { mergeBase } from '../../plugin/changed/git.ts'
import { compareProfiles } from '../../reporter/analysis/changes/comparison.ts'
import { defineCommand } from '../command.ts'
import { formatOption, printComparison } from '../compare/print.ts'
import { recordSides } from '../compare/record-sides.ts'

export default defineCommand({
  usage: 'compare <git ref> [target…] [options] [-- vitest arguments]',
  description:
    'Records the working tree and a copy of its merge base with the ref, and tells what changed.\n' +
    "The targets are the functions that differ, the config's targets and those named here.\n" +
    'Exits with 1 only if a budget is broken.',
  operands: { min: 1, max: Infinity },
  passesOn: true,
  options: {
    format: formatOption,
    'out-dir': { value: 'folder', description: "Keep the head's report there, and the base's in its folder `base`" },
    setup: { value: 'command', description: 'Run this in the copy of the base before its tests, such as a build' },
    install: { description: "Install the base's dependencies even if the lock file is the same" },
  },
  examples: ['compare main', 'compare origin/main --out-dir cer-report', `compare HEAD parse --setup 'npm run build'`],
  async run({ operands: [ref, ...targets], options, passedOn }) {
    const { base, head } = await recordSides(mergeBase(process.cwd(), ref), {
      targets,
      outDir: options['out-dir'],
      setup: options.setup,
      install: options.install ?? false,
      vitestArguments: passedOn,
    })
    return printComparison(compareProfiles(base, head), options.format)
  },
})
