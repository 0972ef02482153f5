import type { TargetFacts } from '../analysis/facts.ts'
import type { Finding } from '../analysis/findings.ts'
import { code, findings as box, paragraph, type Phrase, say, strong, when, words } from '../framework/index.ts'
import { pathsThatRan } from './paths.ts'
import { neverRan } from './phrases/choices.ts'
import { mention, ownLineNumbers, quotedSource, testName } from './phrases/mentions.ts'
import { timeShare, totalTime } from './time.ts'
import { allOf, counted, digits } from './wording.ts'

/** Short enough for a row of the index. */
export function headline(finding: Finding): Phrase {
  switch (finding.kind) {
    case 'always-threw':
      return 'It never returned.'
    case 'code-never-ran':
      return finding.count === 1 ? 'A branch never ran.' : `${digits(finding.count)} branches never ran.`
    case 'lines-never-ran':
      return 'Some code never ran.'
    case 'paths-never-ran':
      return 'Branch coverage hides untried paths.'
    case 'costly-callee':
      return 'One callee takes most of the time.'
    case 'constant-parameter':
      return words`The parameter ${code(finding.name)} never varied.`
    case 'single-test':
      return 'Only one test reaches it.'
  }
}

function evidence(finding: Finding, facts: TargetFacts): Phrase {
  const calls = allOf(facts.target.calls, 'call')
  switch (finding.kind) {
    case 'always-threw':
      return `An exception ended ${calls}.`
    case 'code-never-ran': {
      const lead = finding.count > 1 ? 'For example, in' : 'In'
      return words`${lead} ${counted(facts.target.calls, 'call')}, ${neverRan(finding.example)}.`
    }
    case 'lines-never-ran':
      return words`In ${counted(facts.target.calls, 'call')}, it never reached ${ownLineNumbers(finding.lines)}.`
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
      box(facts.findings.map((finding) => words`${strong(headline(finding))} ${evidence(finding, facts)}`)),
    ),
  ),
])
