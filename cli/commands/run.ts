import path from 'node:path'
import type { CommandRequest } from '../../plugin/registry.ts'
import { defineCommand } from '../command.ts'
import { PRINTED_FORMATS } from '../format-names.ts'
import { openPage } from '../run/open.ts'
import { projectSource } from '../run/project-source.ts'
import { record } from '../run/record.ts'

export default defineCommand({
  usage: 'run [target…] [options] [-- vitest arguments]',
  description:
    "Runs the project's tests on its own config, with or without the plugin in it, and prints each target's report.\n" +
    'A target is `name` or `path#name`, with globs if you like. `vitest-cer list` shows the names.\n' +
    "Without one it takes the project's source, and tells where to look first.",
  operands: { min: 0, max: Infinity },
  passesOn: true,
  options: {
    changed: { value: 'git ref', description: 'Also target the functions that differ from the merge base with it' },
    'out-dir': { value: 'folder', description: "Where to write the pages (default: the config's, or cer-report)" },
    format: { choices: PRINTED_FORMATS, description: "Print only this. Vitest's own output goes to standard error" },
    values: { choices: ['shapes', 'samples'], description: '`samples` adds short run-time values to the report' },
    trace: { description: 'Also write trace.xml, with one record for each execution' },
    open: { description: 'Open the page in a browser' },
  },
  examples: [
    'run',
    'run parse --format brief',
    'run binarySearch',
    `run 'src/parser.ts#*' --open`,
    'run Parser.parse -- --project unit test/parser',
  ],
  run({ operands: targets, options, passedOn }) {
    const outDir = options['out-dir'] && path.resolve(options['out-dir'])
    const { changed, values, trace, format } = options
    const takesAll = targets.length === 0 && !changed
    let opens = options.open
    const request: CommandRequest = {
      // The root, and so the source, is known only once Vitest has read its config.
      ...(takesAll && { select: (own) => [{ ...own, options: { ...own.options, targets: projectSource(own.root) } }] }),
      options: {
        targets: takesAll ? ['*'] : targets,
        changed,
        ...(outDir && { outDir }),
        ...(values && { values }),
        ...(trace && { trace }),
      },
      async show(published) {
        const { mainPage, printReport } = await import('../run/show.ts')
        printReport(published, format)
        if (opens) openPage(mainPage(published))
        // In watch mode, the page that is open only needs reloading.
        opens = false
      },
    }
    return record(request, passedOn, format && process.stderr)
  },
})
