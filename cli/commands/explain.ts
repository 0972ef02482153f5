import { CerError } from '../../common/error.ts'
import type { ExplainSettings } from '../../plugin/protocol/explaining.ts'
import { defineCommand, exitCodes } from '../command.ts'
import { queryOf } from '../explain/query.ts'
import { runWatched } from '../explain/run-watched.ts'

/** A terminal shows a few dozen calls, and a page can hold them all. `--failed` logs every test until it has passed. */
const LIMITS = {
  terminal: { mostCalls: 10_000, mostVisits: 0 },
  focus: { mostCalls: 10_000, mostVisits: 400 },
  page: { mostCalls: 100_000, mostVisits: 200 },
}
const MOST_CALLS_OF_ANY_TEST = 2000

export default defineCommand({
  usage: 'explain <test> [options] [-- vitest arguments]',
  description:
    'Runs a test with every function of the project watched, and tells what it did: each call with its values, and for\n' +
    'a test that fails, where to look first. A test is its name, a part that only one name has, or `file:line`.',
  operands: { min: 0, max: 1 },
  passesOn: true,
  options: {
    failed: { description: 'Explain each test that fails, in place of a named one' },
    focus: { value: 'function', description: 'Tell only the calls to this function, line by line' },
    depth: { value: 'n', description: 'Show this many levels of calls, however many lines that takes' },
    base: {
      value: 'git ref',
      description: 'Also run it on the source of the merge base, and show where it first differs',
    },
    format: { choices: ['text', 'markdown', 'json', 'html'], default: 'text', description: 'What to print' },
    open: { description: 'Open the page in a browser' },
    reveal: { description: 'Show the values of passwords, tokens and the like' },
  },
  examples: [`explain 'half a euro'`, 'explain src/cart.test.ts:12 --focus toCents', 'explain --failed -- test/cart'],
  async run({ operands: [test], options, passedOn }) {
    const { failed, focus, format, open } = options
    if (test === undefined && !failed) throw new CerError('Name a test, or pass --failed.')
    if (test !== undefined && failed) throw new CerError('Name a test or pass --failed, but not both.')
    if (options.depth !== undefined && !/^[1-9]\d{0,8}$/.test(options.depth)) {
      throw new CerError(`--depth must be a whole number from 1 up, not "${options.depth}".`)
    }
    const query = failed ? undefined : queryOf(test)
    const hasPage = format === 'html' || open
    const limits = LIMITS[hasPage ? 'page' : focus ? 'focus' : 'terminal']
    const settings: ExplainSettings = {
      wanted: query?.wanted ?? 'failed',
      ...limits,
      ...(failed && { mostCalls: MOST_CALLS_OF_ANY_TEST }),
      focus: hasPage ? undefined : focus,
      masksSecrets: !options.reveal,
    }
    const running =
      options.base === undefined
        ? runWatched(settings, query, passedOn)
        : import('../explain/on-base.ts').then(({ runWithBase }) =>
            runWithBase(options.base!, settings, query, passedOn),
          )
    // Loading the libraries that render takes as long as starting a worker, so do both at once.
    const [run, { show }] = await Promise.all([running, import('../explain/show.ts')])
    const depth = options.depth === undefined ? undefined : Number(options.depth)
    show(run, { format, open, focus, depth, isList: failed === true, masksSecrets: settings.masksSecrets })
    return run.faults.length > 0 || run.tests.some(({ test }) => test.state === 'failed')
      ? exitCodes.failed
      : exitCodes.done
  },
})
