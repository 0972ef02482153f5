import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  about,
  choose,
  code,
  command,
  compose,
  composeParagraph,
  composePhrase,
  given,
  goTo,
  paragraph,
  plainText,
  routeOf,
  routes,
  say,
  section,
  stop,
  table,
  when,
  words,
} from '../../reporter/framework/index.ts'

const said = (graph, data) => plainText(composePhrase(graph, data))

const basket = paragraph(
  'basket',
  [
    when('empty', ({ count }) => count === 0, [say('It is empty.'), stop]),
    say('It holds'),
    choose('size', ({ count }) => (count === 1 ? 'one' : 'many'), {
      one: [say('one pear'), goTo('end')],
      many: say(({ count }) => words`${count} pears`),
    }),
    given(
      'owner',
      ({ owner }) => owner,
      say(({ name }) => `, all ${name}'s`),
    ),
    goTo('end'),
  ],
  { end: say('.') },
)

describe('a paragraph', () => {
  const cases = [
    [{ count: 0 }, 'empty: yes', 'It is empty.'],
    [{ count: 1 }, 'empty: no → size: one', 'It holds one pear.'],
    [{ count: 2, owner: { name: 'Ada' } }, 'empty: no → size: many → owner: yes', "It holds 2 pears, all Ada's."],
    [{ count: 1200 }, 'empty: no → size: many → owner: no', 'It holds 1,200 pears.'],
  ]

  test.each(cases)('walks %j', (data, route, sentence) => {
    expect([routeOf(basket, data), said(basket, data)]).toEqual([route, sentence])
  })

  test('lists every route', () => {
    expect(routes(basket)).toEqual(cases.map(([, route]) => route))
  })

  test('takes a part that is 0 or empty as given', () => {
    const graph = paragraph(
      'p',
      given('there', (data) => data, say('yes'), say('no')),
    )
    expect([0, '', false, null, undefined].map((data) => said(graph, data))).toEqual(['yes', 'yes', 'yes', 'no', 'no'])
  })

  test('goes back to the whole data after a part of it', () => {
    const graph = paragraph('p', [
      about(
        (data) => data.inner,
        say((data) => data.word),
      ),
      say((data) => data.word),
    ])
    expect(said(graph, { word: 'outer', inner: { word: 'inner' } })).toBe('inner outer')
  })

  test('is split by a block', () => {
    expect(composeParagraph(paragraph('p', [say('Run'), say(command('ls')), say(code('x')), say('.')]), 0)).toEqual([
      { type: 'prose', children: ['Run'] },
      command('ls'),
      { type: 'prose', children: [code('x'), '.'] },
    ])
  })

  test('shares the nodes where branches rejoin, so 2^60 routes build at once', () => {
    const graph = paragraph(
      'p',
      Array.from({ length: 60 }, (_, bit) => when(`${bit}`, (n) => n === bit, say(`${bit}`))),
    )
    expect(said(graph, 41)).toBe('41')
  })

  test('has just the routes that some data takes, for any nesting of decisions', () => {
    const { shape } = fc.letrec((tie) => ({
      shape: fc.array(fc.oneof({ maxDepth: 2 }, fc.constant('say'), fc.tuple(tie('shape'), tie('shape'))), {
        maxLength: 2,
      }),
    }))
    fc.assert(
      fc.property(shape, (steps) => {
        let bits = 0
        const build = (list) =>
          list.map((step) => {
            if (step === 'say') return say('word')
            const bit = bits++
            return when(`bit ${bit}`, (n) => Boolean((n >> bit) & 1), build(step[0]), build(step[1]))
          })
        const graph = paragraph('p', build(steps))
        fc.pre(bits <= 8)
        const taken = new Set(Array.from({ length: 2 ** bits }, (_, n) => routeOf(graph, n)))
        expect(routes(graph).toSorted()).toEqual([...taken].toSorted())
      }),
      { seed: 1 },
    )
  })
})

test.each([
  ['has a cycle: a → b → a', () => paragraph('p', goTo('a'), { a: goTo('b'), b: when('q', Boolean, goTo('a')) })],
  ['goes to "toString", which it does not have', () => paragraph('p', goTo('toString'))],
  ['has a part "spare" that nothing leads to', () => paragraph('p', say('a'), { spare: say('b') })],
  ['has a step that nothing leads to', () => paragraph('p', [when('q', Boolean, stop, stop), say('a')])],
  ['has no branch for the decision "q"', () => paragraph('p', choose('q', String, {}))],
  ['has no branch "b" for the decision "q"', () => said(paragraph('p', choose('q', String, { a: [] })), 'b')],
])('refuses a graph that %s', (reason, build) => {
  expect(build).toThrow(`The paragraph "p" ${reason}`)
})

test('refuses a row that does not fit its table', () => {
  expect(() => table({ columns: ['a', 'b'], rows: [['x']] })).toThrow('2 columns, but one of its rows has 1')
})

test('a document is plain data, without what is silent', () => {
  const silent = paragraph('silent', [say(' '), say(false)])
  const report = {
    title: ({ count }) => `${count}`,
    sections: [section('A', [silent]), section('B', [silent, basket])],
  }
  const document = compose(report, { count: 0 })
  expect(document.title).toBe('0')
  expect(document.sections).toEqual([{ title: 'B', blocks: [{ type: 'prose', children: ['It is empty.'] }] }])
  expect(JSON.parse(JSON.stringify(document))).toEqual(document)
})
