import { once } from 'node:events'
import { narrowTrace } from '../../reporter/trace/narrow.ts'
import { readTrace } from '../../reporter/trace/read.ts'
import { traceToChrome } from '../../reporter/trace/to-chrome.ts'
import { traceToXml } from '../../reporter/trace/to-xml.ts'
import { inBatches } from '../../reporter/output/batches.ts'
import { defineCommand, exitCodes } from '../command.ts'
import { withProgress } from '../progress.ts'

export default defineCommand({
  usage: 'trace <trace.xml> [options]',
  description:
    'Prints a trace as Chrome trace events, which Perfetto and speedscope open, or as a smaller trace of one test.',
  operands: { min: 1, max: 1 },
  options: {
    format: {
      choices: ['chrome', 'speedscope', 'xml'],
      default: 'chrome',
      description: '`speedscope` is `chrome` without the details of each execution',
    },
    test: { value: 'name', description: "Keep only this test's executions. A part of its name will do" },
  },
  examples: [
    'trace cer-report/trace.xml > events.json',
    'trace cer-report/trace.xml --test "finds the last item" --format xml > one-test.xml',
  ],
  run: ({ operands: [file], options: { format, test } }) =>
    withProgress(async (progress) => {
      const whole = readTrace(file, (share) => progress.reading(file, share))
      const trace = test === undefined ? whole : narrowTrace(whole, test)
      const pieces = format === 'xml' ? traceToXml(trace) : traceToChrome(trace, { details: format === 'chrome' })
      for (const text of inBatches(pieces)) {
        if (!process.stdout.write(text)) await once(process.stdout, 'drain')
      }
      if (trace.omissions().length > 0) console.error(`vitest-cer: ${file} lacks some of the executions of its run.`)
      return exitCodes.done
    }),
})
