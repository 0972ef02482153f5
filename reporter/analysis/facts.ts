import { CerError } from '../../common/error.ts'
import type { FunctionInfo, Target } from '../profile/model.ts'
import { analyseCalls, type CallFacts } from './calls.ts'
import { analyseExceptions, type ExceptionFacts } from './exceptions.ts'
import { chooseFindings, type Finding } from './findings.ts'
import { findTrend, type Trend } from './growth.ts'
import { inferInvariants, type Invariant } from './invariants.ts'
import type { Lookup } from './lookup.ts'
import { nameAmong, type Names } from './names.ts'
import { analyseNested, type NestedFacts } from './nested.ts'
import { analysePaths, type PathFacts } from './paths.ts'
import { analyseTests, type TestFacts } from './tests.ts'
import { analyseTime, type TimeFacts } from './time.ts'

/** All that is known of one target: what every paragraph of its report is written from. */
export interface TargetFacts {
  /** The raw numbers. */
  target: Target
  info: FunctionInfo
  /** False where calls may be missing. Then nothing may be said to have never happened. */
  complete: boolean
  /** No call of the tests that ran is missing, so it is known what they did not do. True of a filtered run too. */
  exact: boolean
  namesOf: (info: FunctionInfo) => Names
  calls: CallFacts
  nested: NestedFacts
  time: TimeFacts
  /** How its work grew with the size of an argument, where the data shows that. */
  trend?: Trend
  exceptions: ExceptionFacts
  paths: PathFacts
  invariants: Invariant[]
  tests: TestFacts
  findings: Finding[]
}

export function analyseTarget(target: Target, lookup: Lookup): TargetFacts {
  const info = lookup.function(target.id)
  if (!info) throw new CerError(`The profile is damaged: the target ${target.id} is not among its functions.`)
  const calls = analyseCalls(target, info, lookup)
  const time = analyseTime(target, calls.callees.items)
  const nested = analyseNested(target, lookup)
  const parties = [
    calls.incoming.items,
    calls.callees.items,
    nested.reached,
    ...nested.late.map(({ callees }) => callees),
  ]
  const met = parties.flat().flatMap((party) => party.info ?? [])
  const evidence = {
    target,
    info,
    complete: lookup.complete && target.notRecorded === undefined,
    exact: lookup.exact && target.notRecorded === undefined,
    namesOf: nameAmong([info, ...met]),
    calls,
    nested,
    time,
    trend: findTrend(target, info),
    exceptions: analyseExceptions(target),
    paths: analysePaths(target),
    invariants: inferInvariants(target),
    tests: analyseTests(target, time, lookup),
  }
  return { ...evidence, findings: chooseFindings(evidence) }
}
