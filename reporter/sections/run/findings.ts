import type { RunFinding } from '../../analysis/run/findings.ts'
import { findings as box, paragraph, type Phrase, say, strong, when, words } from '../../framework/index.ts'
import { evidence, headline } from '../findings.ts'
import { aFew } from '../phrases/mentions.ts'
import { capitalised, counted, plural, roughPercent } from '../wording.ts'
import { namedWithFile, type RunView } from './mentions.ts'
import { mostlyIn, ownDuration } from './time.ts'

/** The terminal has room for the first few. */
const MOST_IN_TERMINAL = 3

function inWords(found: RunFinding, run: RunView): Phrase {
  switch (found.kind) {
    case 'of a target':
      return words`${namedWithFile(found.facts, run)}: ${strong(headline(found.finding, found.facts))} ${evidence(found.finding, found.facts)}`
    case 'heavy':
      return words`${namedWithFile(found.own.facts, run)}: ${strong('It takes much of the time.')} Its own time was
        ${ownDuration(found.own)}, ${roughPercent(found.own.ms, found.allMs)} of all that was
        measured${mostlyIn(found.own)}.`
    case 'uncalled': {
      const { length } = found.targets
      const notCalled = found.targets[0].complete ? 'never called' : 'not called in these tests'
      const longest = found.targets.slice(0, run.medium === 'page' ? 3 : 1)
      const count = capitalised(counted(length, 'function'))
      return words`${strong(`${count} ${plural(length, 'was', 'were')} ${notCalled}.`)}
        ${length > longest.length ? 'The longest' : plural(length, 'It', 'They')} ${plural(longest.length, 'is', 'are')}
        ${aFew(longest, (facts) => namedWithFile(facts, run))}.`
    }
  }
}

export const runFindings = paragraph<RunView>('findings on the run', [
  when(
    'has findings',
    ({ findings }) => findings.length > 0,
    say((run) => {
      const shown = run.findings.slice(0, run.medium === 'page' ? undefined : Math.min(MOST_IN_TERMINAL, run.mostRows))
      return box(
        shown.map((found) => inWords(found, run)),
        'Where to look first',
      )
    }),
  ),
])
