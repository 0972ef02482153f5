import path from 'node:path'
import { mergeBase } from '../../plugin/changed/git.ts'
import { defineCommand } from '../command.ts'
import { compareWithCommit } from '../compare/comparing.ts'
import { formatOption, printChanges, writeChangesPage } from '../compare/print.ts'

export default defineCommand({
  usage: 'compare <git ref> [target…] [options] [-- vitest arguments]',
  description:
    "Runs the working tree's tests on its own source and on that of its merge base with the ref, and tells what\n" +
    "changed. It watches the functions that differ, the config's targets and those named here.\n" +
    'Exits with 1 only if a budget is broken.',
  operands: { min: 1, max: Infinity },
  passesOn: true,
  options: {
    format: formatOption,
    'out-dir': { value: 'folder', description: "Keep the head's report there, and the base's in its folder `base`" },
    setup: { value: 'command', description: 'Run the base in a copy, and this before its tests, such as a build' },
    install: { description: 'Run the base in a copy with dependencies of its own, even if the lock file is the same' },
  },
  examples: ['compare main', 'compare origin/main --out-dir cer-report', `compare HEAD parse --setup 'npm run build'`],
  async run({ operands: [ref, ...targets], options: { format, setup, install = false, 'out-dir': outDir }, passedOn }) {
    const settings = { targets, setup, install, vitestArguments: passedOn }
    const profiles = await compareWithCommit(mergeBase(process.cwd(), ref), settings)
    if (outDir === undefined) return printChanges(profiles, format)

    const { publish } = await import('../../reporter/publish.ts')
    const folders = { base: path.join(outDir, 'base'), head: outDir }
    publish(profiles.head, { outDir: folders.head, trace: false })
    publish(profiles.base, { outDir: folders.base, trace: false })
    writeChangesPage(profiles, outDir)
    return printChanges(profiles, format, folders)
  },
})
