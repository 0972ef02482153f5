import fs from 'node:fs'
import path from 'node:path'
import { loadProfiles } from '../../reporter/load.ts'
import { writeFiles } from '../../reporter/output/folder.ts'
import { CerError } from '../../common/error.ts'
import { publish } from '../../reporter/publish.ts'
import { isTrace } from '../../reporter/trace/read.ts'
import { printsColor } from '../color.ts'
import { defineCommand, exitCodes } from '../command.ts'
import { PRINTED_FORMATS, type PrintedFormat } from '../format-names.ts'
import { renderAs } from '../formats.ts'
import { loadSections } from '../load-sections.ts'
import { pickTargets } from '../pick-targets.ts'
import { withProgress } from '../progress.ts'

const fileNames: Record<PrintedFormat, string> = {
  markdown: 'report.md',
  text: 'report.txt',
  brief: 'report.txt',
  summary: 'report.txt',
  json: 'profile.json',
  xml: 'profile.xml',
}

/** A merge in place would count twice when repeated, and a trace or a choice of targets has less to say than the profile beside it. */
function protectInputs(inputs: string[], outDir: string, picksTargets: boolean): void {
  if (!fs.existsSync(outDir) || (inputs.length === 1 && !isTrace(inputs[0]) && !picksTargets)) return
  const runFiles = [fileNames.json, fileNames.xml, 'trace.xml'].map((name) => path.join(fs.realpathSync(outDir), name))
  const input = inputs.find((file) => fs.existsSync(file) && runFiles.includes(fs.realpathSync(file)))
  if (input) {
    throw new CerError(`Writing to ${outDir} would replace the run that ${input} is part of. Choose another --out-dir.`)
  }
}

export default defineCommand({
  usage: 'report <profile or trace…> [options]',
  description:
    'Merges profiles, as JSON or XML, and traces, and renders the result without running any test.\n' +
    'HTML goes to a folder. The other formats are printed, unless --out-dir is given.',
  operands: { min: 1, max: Infinity },
  options: {
    'out-dir': { value: 'folder', description: 'Where to write (default for HTML: cer-report)' },
    format: { choices: ['html', ...PRINTED_FORMATS], default: 'html', description: 'What to write' },
    target: { value: 'target', multiple: true, description: 'Keep only these functions. May be repeated' },
    test: { value: 'name', description: "Keep only this test's executions. Needs a trace" },
    sections: { value: 'module', description: 'Add the sections that this module exports by default' },
  },
  examples: [
    'report cer-report/profile.json --format text',
    'report cer-report/profile.json --target Parser.parse --format brief',
    'report shards/*/profile.json --out-dir merged',
    'report cer-report/trace.xml --test "finds the last item" --out-dir one-test',
  ],
  async run({ operands, options }) {
    const { format, test, target } = options
    const outDir = options['out-dir'] ?? (format === 'html' ? 'cer-report' : undefined)
    if (outDir !== undefined && ['html', 'json', 'xml'].includes(format))
      protectInputs(operands, outDir, target !== undefined)
    const sections = options.sections ? await loadSections(options.sections) : []
    const whole = await withProgress((progress) =>
      loadProfiles(operands, { test, onProgress: (file, share) => progress.reading(file, share) }),
    )
    const profile = target
      ? { ...whole, targets: pickTargets(whole, target, operands.length > 1 ? 'The merged profile' : operands[0]) }
      : whole
    if (format === 'html') {
      const pages = profile.targets.length + 1
      await withProgress((progress) =>
        publish(profile, {
          outDir: outDir!,
          sections,
          onProgress: (done) => progress.update(`Writing page ${done} of ${pages}`),
        }),
      )
      console.log(path.join(outDir!, 'index.html'))
    } else if (outDir === undefined) {
      process.stdout.write(renderAs(profile, format, { sections, color: printsColor }))
    } else {
      writeFiles(outDir, [[fileNames[format], renderAs(profile, format, { sections })]])
      console.log(path.join(outDir, fileNames[format]))
    }
    return exitCodes.done
  },
})
