import { errorsAmong, throwsIn } from '../analysis/exceptions.ts'
import type { TargetFacts } from '../analysis/facts.ts'
import { choose, code, paragraph, type Phrase, say, section, stop, when, words } from '../framework/index.ts'
import type { Thrown } from '../profile/model.ts'
import { opensTable, share, shortList } from './phrases/charts.ts'
import { aFew, functionNamed, ownLineNumbers, ownName, testName } from './phrases/mentions.ts'
import { allOf, article, counted, digits, howMany, numeral, plural, times } from './wording.ts'

function origin({ kind, line, callee }: Thrown['origins'][number]): Phrase {
  const onLine = line !== undefined && [' on ', ownLineNumbers([line])]
  switch (kind) {
    case 'throw':
      return ['thrown', onLine]
    case 'callee':
      return ['passed on from ', callee === undefined ? 'a call' : functionNamed(callee), onLine]
    case 'await':
      return ['passed on from an ', code('await'), onLine]
    case 'own':
      return 'raised by the engine or a getter'
  }
}

function origins({ origins: all }: Thrown): Phrase {
  return all.length > 0 && [', ', aFew(all, (each) => [origin(each), all.length > 1 && ` (${times(each.errors)})`])]
}

/** `3 of its 14 calls`, or `all 3 calls`. */
function endedCalls({ exceptions, target }: TargetFacts): Phrase {
  if (exceptions.calls >= target.calls) return allOf(target.calls, 'call')
  const text = `${numeral(exceptions.calls)} of the ${digits(target.calls)} calls`
  return share({ value: exceptions.calls, total: target.calls, text, color: 'blue' })
}

const escaped = (facts: TargetFacts): Phrase =>
  words`${ownName(facts)} let ${counted(facts.exceptions.types.total, 'error')} escape`

const errors = paragraph<TargetFacts>('errors', [
  choose(
    'errors',
    ({ exceptions: { calls, types } }) => {
      if (calls === 0) return 'none'
      if (types.total >= calls) return 'one for each call that threw'
      return types.total === 1 ? 'one that climbed' : 'several that climbed'
    },
    {
      none: stop,
      'one for each call that threw': say(
        (facts) => words`An exception ended ${endedCalls(facts)} to ${ownName(facts)}.`,
      ),
      'one that climbed': [
        say(
          (facts) =>
            words`${escaped(facts)}. It climbed through ${counted(facts.exceptions.calls, 'level')} of recursion, and
              so ended ${endedCalls(facts)}.`,
        ),
        say(({ exceptions }) => words`It was ${soleType(exceptions.types.items[0])}.`),
        stop,
      ],
      'several that climbed': say(
        (facts) =>
          words`${escaped(facts)}. They ended ${endedCalls(facts)}, since an error that climbs through the recursion
            ends a call at each level.`,
      ),
    },
  ),
  when(
    'one class',
    ({ exceptions }) => exceptions.types.items.length === 1,
    say(({ exceptions: { types } }) => words`${plural(types.total, 'It', 'Each')} was ${soleType(types.items[0])}.`),
    say(({ exceptions: { types } }) => [
      `The errors were of ${numeral(types.items.length)} kinds:`,
      shortList(types.items, (type) => [
        words`${code(type.type)} ${times(type.errors)}${origins(type)}`,
        type.calls > type.errors && `, ending ${counted(type.calls, 'call')}`,
      ]),
    ]),
  ),
])

function soleType(thrown: Thrown): Phrase {
  return words`${article(thrown.type)} ${code(thrown.type)}${origins(thrown)}`
}

const tests = paragraph<TargetFacts>('tests that saw errors', [
  choose(
    'tests',
    ({ exceptions }) => (exceptions.tests.items.length === 2 ? 'two' : howMany(exceptions.tests.items.length)),
    {
      none: [],
      one: say(({ exceptions }) => `It threw in the test ${testName(exceptions.tests.items[0])}.`),
      two: say(({ exceptions }) => words`It threw in the tests ${aFew(exceptions.tests.items, testName)}.`),
      several: say(
        ({
          exceptions: {
            tests: { items },
          },
        }) => {
          const all = opensTable(counted(items.length, 'test'), 'Tests with Exceptions', 'gray', {
            columns: ['Test', 'Exception', { title: 'Calls', align: 'right' }],
            items,
            row: (test) => [
              testName(test),
              aFew(errorsAmong(test.throws), ({ type }) => code(type)),
              digits(throwsIn(test)),
            ],
          })
          return words`It threw in ${all}, among them ${testName(items[0])}.`
        },
      ),
    },
  ),
])

const signals = paragraph<TargetFacts>('signals', [
  when(
    'suspended',
    ({ exceptions }) => exceptions.signals.suspension > 0,
    say(
      ({ exceptions }) =>
        `It suspended ${times(exceptions.signals.suspension)}, by throwing a promise or React's signal to wait.`,
    ),
  ),
  when(
    'navigated',
    ({ exceptions }) => exceptions.signals.navigation > 0,
    say(
      ({ exceptions }) =>
        `It threw a redirect or another response ${times(exceptions.signals.navigation)}, for a router to act on.`,
    ),
  ),
])

export const exceptions = section('Exceptions', [errors, tests, signals])
