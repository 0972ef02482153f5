import { CerError } from '../../common/error.ts'
import type { Execution, Trace } from './model.ts'

const namesShown = 10

function findTest(trace: Trace, wanted: string): string {
  const names = [...new Set(trace.run.tests.map(({ name }) => name))]
  const fitting = names.includes(wanted) ? [wanted] : names.filter((name) => name.includes(wanted))
  if (fitting.length === 1) return fitting[0]
  const [problem, candidates] = fitting.length > 0 ? ['Several tests', fitting] : ['No tests', names]
  const list = candidates.slice(0, namesShown).map((name) => `\n  ${name}`)
  const more = candidates.length > namesShown ? `\n  and ${candidates.length - namesShown} more` : ''
  throw new CerError(`${problem} in the trace have "${wanted}" in their name. Choose one of:${list.join('')}${more}`)
}

/** Keeps the executions of one test. `wanted` is its name, `suite > test`, or a part that no other name has. */
export function narrowTrace(trace: Trace, wanted: string): Trace {
  const name = findTest(trace, wanted)
  function* executions(): Generator<Execution> {
    for (const execution of trace.executions) if (execution.test === name) yield execution
  }
  const { gaps, tests } = trace.run
  return {
    run: {
      ...trace.run,
      gaps: [...gaps, { kind: 'filtered', subject: `--test ${name}` }],
      tests: tests.filter((test) => test.name === name),
    },
    executions: executions(),
    omissions: () => trace.omissions(),
  }
}
