import type { TargetFacts } from '../analysis/facts.ts'
import type { Finding } from '../analysis/findings.ts'
import { code, findings as box, paragraph, type Phrase, say, strong, when, words } from '../framework/index.ts'
import { grew, lineThatGrows } from './growth.ts'
import { pathsThatRan } from './paths.ts'
import { keptFromRunning } from './phrases/choices.ts'
import { mention, ownLineNumbers, quotedSource, testName } from './phrases/mentions.ts'
import { timeShare, totalTime } from './time.ts'
import { allOf, counted, digits } from './wording.ts'

/** Short enough for a row of the index. */
export function headline(finding: Finding, { complete }: TargetFacts): Phrase {
  const neverRan = complete ? 'never ran' : 'did not run in these tests'
  switch (finding.kind) {
    case 'steep-growth':
      return 'It grows faster than its input.'
    case 'always-threw':
      return complete ? 'It never returned.' : 'It did not return in these tests.'
    case 'code-never-ran':
      return `${finding.count === 1 ? 'A branch' : `${digits(finding.count)} branches`} ${neverRan}.`
    case 'lines-never-ran':
      return `Some code ${neverRan}.`
    case 'paths-never-ran':
      return `Branch coverage hides ${complete ? 'untried paths' : 'paths that these tests did not try'}.`
    case 'costly-callee':
      return 'One callee takes most of the time.'
    case 'constant-parameter':
      return words`The parameter ${code(finding.name)} ${complete ? 'never varied' : 'did not vary in these tests'}.`
    case 'single-test':
      return 'Only one test reaches it.'
  }
}

export function evidence(finding: Finding, facts: TargetFacts): Phrase {
  const calls = allOf(facts.target.calls, 'call')
  switch (finding.kind) {
    case 'steep-growth':
      return [grew(finding.trend), lineThatGrows(finding.trend)]
    case 'always-threw':
      return `An exception ended ${calls}.`
    case 'code-never-ran': {
      const lead = finding.count > 1 ? 'For example, in' : 'In'
      return words`${lead} ${counted(facts.target.calls, 'call')}, ${keptFromRunning(finding.example, facts.complete)}.`
    }
    case 'lines-never-ran':
      return words`In ${counted(facts.target.calls, 'call')}, it ${facts.complete ? 'never reached' : 'did not reach'} ${ownLineNumbers(finding.lines)}.`
    case 'paths-never-ran':
      return words`Each branch went every way, yet the tests took just ${pathsThatRan(facts)}.`
    case 'costly-callee': {
      const { callee } = finding
      return words`Of ${totalTime(facts)}, it spent ${timeShare(callee.timeMs, facts)} in
        ${counted(callee.calls, 'call')} to ${mention(callee, facts)}.`
    }
    case 'constant-parameter':
      return words`It was ${finding.value ? quotedSource(finding.value) : 'the same'} in ${calls}.`
    case 'single-test':
      return `Of the ${digits(facts.tests.inRun)} tests that ran, ${testName(finding.test)} made ${calls}.`
  }
}

export const findings = paragraph<TargetFacts>('findings', [
  when(
    'has findings',
    (facts) => facts.findings.length > 0,
    say((facts) =>
      box(facts.findings.map((finding) => words`${strong(headline(finding, facts))} ${evidence(finding, facts)}`)),
    ),
  ),
])
