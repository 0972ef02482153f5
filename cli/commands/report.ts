import fs from 'node:fs'
import path from 'node:path'
import { loadProfiles } from '../../reporter/load.ts'
import { writeFiles } from '../../reporter/output/folder.ts'
import { CerError } from '../../common/error.ts'
import type { Profile } from '../../reporter/profile/model.ts'
import { profileToJson, profileToXml } from '../../reporter/profile/serialize.ts'
import { publish } from '../../reporter/publish.ts'
import { renderText, type TargetSection } from '../../reporter/render.ts'
import { isTrace } from '../../reporter/trace/read.ts'
import { printsColor } from '../color.ts'
import { defineCommand, exitCodes } from '../command.ts'
import { loadSections } from '../load-sections.ts'
import { withProgress } from '../progress.ts'

const fileNames = { markdown: 'report.md', text: 'report.txt', json: 'profile.json', xml: 'profile.xml' }

function render(profile: Profile, format: keyof typeof fileNames, sections: TargetSection[], color: boolean): string {
  if (format === 'json') return profileToJson(profile)
  if (format === 'xml') return profileToXml(profile)
  return renderText(profile, { format, sections, color })
}

/** A merge in place would count twice when repeated, and a trace has less to say than the profile beside it. */
function protectInputs(inputs: string[], outDir: string): void {
  if (!fs.existsSync(outDir) || (inputs.length === 1 && !isTrace(inputs[0]))) return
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
    format: { choices: ['html', 'markdown', 'text', 'json', 'xml'], default: 'html', description: 'What to write' },
    test: { value: 'name', description: "Keep only this test's executions. Needs a trace" },
    sections: { value: 'module', description: 'Add the sections that this module exports by default' },
  },
  examples: [
    'report cer-report/profile.json --format text',
    'report shards/*/profile.json --out-dir merged',
    'report cer-report/trace.xml --test "finds the last item" --out-dir one-test',
  ],
  async run({ operands, options }) {
    const { format, test } = options
    const outDir = options['out-dir'] ?? (format === 'html' ? 'cer-report' : undefined)
    if (outDir !== undefined && format !== 'text' && format !== 'markdown') protectInputs(operands, outDir)
    const sections = options.sections ? await loadSections(options.sections) : []
    const profile = await withProgress((progress) =>
      loadProfiles(operands, { test, onProgress: (file, share) => progress.reading(file, share) }),
    )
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
      process.stdout.write(render(profile, format, sections, printsColor))
    } else {
      writeFiles(outDir, [[fileNames[format], render(profile, format, sections, false)]])
      console.log(path.join(outDir, fileNames[format]))
    }
    return exitCodes.done
  },
})
