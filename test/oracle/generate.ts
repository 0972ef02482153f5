// Writes a random program twice, line for line: as a user would, and with calls that tell the oracle all it does.
// In the common text «…» is only for the oracle, ⟨…⟩ only for the user and ‹…› only for TypeScript. @ is the number of
// the line, and the lines from ⟦name to ⟧ belong to that function. There `o` is the oracle and `x` the execution.
// Code that lies on no path tells `x.apart`, which shares the execution's counts.
import fc from 'fast-check'

const HOST = '{ caught, fail, flip, log, maybe, more, pick, refuel, risk, runStored, spent, store, tick }'
const FUNCTIONS = ['first', 'second', 'third', 'load', 'save', 'items', 'stream', 'tools.use']
const MEMBERS = ['Box.constructor', 'Box.open', 'Box.get size', 'Crate.constructor', 'Crate.open']

const forUser = (text) => text.replace(/«[^»]*»|⟦[^\n]*|[⟨⟩⟧]/g, '')

export function generate(seed: number) {
  const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 4000 })
  let drawn = 0
  let ids = 0
  const below = (limit) => draws[drawn++ % draws.length] % limit
  const oneOf = (...choices) => choices[below(choices.length)]
  const make = (...makers) => oneOf(...makers.filter(Boolean))()
  const id = () => ++ids
  const isTypeScript = below(2) === 0
  const end = oneOf(';', '«;»')
  const deeper = (place, changes = {}) => ({ ...place, room: place.room - 1, ...changes })
  const textOf = (code) => JSON.stringify(forUser(code).replace(isTypeScript ? /[‹›]/g : /‹[^›]*›/g, ''))

  // Expressions

  function call(callee, name, ...args) {
    const list = args.join(', ')
    const counted = `...o.call(x, @ - ${list.split('\n').length - 1}, '${name}')`
    // A call counts before a last argument is spread, so also if that throws.
    if (list.startsWith('...')) return `${callee}(...«[»${list.slice(3)}«, ${counted}][0]»)`
    return `${callee}(${list}«${list && ', '}${counted}»)`
  }

  /** What stands before a `?.`. Where a second one follows, `rest` is the text between them. */
  const optional = (base, rest = '') =>
    `«o.link(x, ${textOf(base)}, ${rest && textOf(base + rest)} ${rest ? '' : 'undefined'}, »${base}«)»${rest}`
  const host = (name, ...args) => call(name, name, ...args)
  const cast = (code) => oneOf(code, code, code, `(${code}‹ as any›)`, `${code}‹!›`)
  const argumentsFor = (place) =>
    make(
      () => [value(place), value(place)],
      () => [value(place), 'a'],
      () => ['b', `...[${value(place)}]`],
      () => [`...${call('items', 'items', 'a', 'b')}`],
      () => [],
    )
  const invoke = (place, callee, name = callee) => call(callee, name, ...argumentsFor(deeper(place)))
  const promise = (place) => invoke(place, oneOf('load', 'save'))
  const box = (place) =>
    make(
      () => invoke(place, 'new Box', 'Box.constructor'),
      () => invoke(place, 'new Crate', 'Crate.constructor'),
    )
  const skippable = (place) => deeper(place, { followed: false })

  function callOfProgram(place) {
    const name = oneOf('first', 'second', 'third', 'tools.use', ...place.locals)
    const written = name.replace(/^(?!tools).*\./, '')
    const via = (callee) => `«o.via(x, @, '${callee}', »${callee}«)»`
    return make(
      () => invoke(place, cast(written), name),
      () => invoke(place, written, name),
      () => call(`${written}.call`, name, 'null', value(deeper(place))),
      () => invoke(place, `${cast('plainBox')}.open`, 'Box.open'),
      () => invoke(place, `crate['open']`, 'Crate.open'),
      () => invoke(skippable(place), `${optional(host('maybe', id(), 'plainBox'))}?.open`, 'Box.open'),
      () => invoke(skippable(place), `${optional(host('maybe', id(), '{ crate }'))}?.crate.open`, 'Crate.open'),
      () => invoke(skippable(place), `${optional(host('maybe', id(), written))}?.`, name),
      () => invoke(skippable(place), `${optional(host('maybe', id(), 'tools'), '?.use')}?.`, 'tools.use'),
      () => `(${condition(deeper(place))} ? ${via('first')} : ${via('second')})(a, b)`,
      () => `${via('third')}\`tag \${${value(deeper(place))}}\``,
      () => `${host('log', id(), box(place))}.size`,
      place.hasSuper && (() => invoke(place, 'super.open', 'Box.open')),
    )
  }

  function callback(place, async = false) {
    const inner = deeper(place, { async, generator: false, followed: false, inCallback: true, jumps: [] })
    const body = make(
      () => `(«o.line(x, @), »${value(inner)})`,
      () => block(inner),
    )
    return `«o.inline(x, @, »${async ? 'async ' : ''}(a) => ${body}«)»`
  }

  function value(place) {
    const simple = [() => oneOf('a', 'b', '1'), () => host('pick', id())]
    if (place.room <= 0) return make(...simple)
    const inner = deeper(place)
    return make(
      ...simple,
      () => host('log', id(), value(inner)),
      () => host('risk', id()),
      () => callOfProgram(place),
      () => callOfProgram(place),
      () => `(${logical(inner)})`,
      () => `(${condition(inner)} ? ${value(inner)} : ${value(inner)})`,
      () =>
        make(
          () => 'crate.size',
          () => `${optional(host('maybe', id(), 'plainBox'))}?.size`,
          () => `${host('maybe', id(), 'tools')}.use.length`,
          () => `${host('pick', id())}.missing(${value(inner)})`,
          () => `[...${call('items', 'items', 'b', 'a')}].length`,
          () => `(${value(inner)}, ${value(inner)})`,
          () => host('runStored'),
        ),
      place.async && (() => `(await ${oneOf(promise, promise, value)(inner)})`),
      place.generator && (() => `(yield ${value(inner)})`),
      place.generator && (() => `(yield* ${invoke(inner, place.async ? oneOf('stream', 'items') : 'items')})`),
    )
  }

  /** An operand. The id makes its text unlike any other. */
  function operand(place) {
    const code = make(
      () => host('flip', id()),
      () => host('pick', id()),
      () => `!${host('pick', id())}`,
      () => `${id()} > ${value(deeper(place))}`,
      () => host('log', id(), value(deeper(place))),
    )
    return tested(place, code)
  }

  const told = (place) => (place.followed ? 'x' : 'x.apart')
  const tested = (place, code) => `«o.test(${told(place)}, ${textOf(code)}, »${code}«)»`

  function logical(place) {
    const side = () =>
      place.room > 0 && below(3) === 0 ? `${oneOf('', '!')}(${logical(deeper(place))})` : operand(place)
    return `${side()} ${oneOf('&&', '||', '??')} ${side()}`
  }

  const condition = (place) => (below(3) === 0 ? `(${logical(place)})` : operand(place))

  // Statements

  const note = (place, code) => `«${code.replaceAll('(x,', `(${told(place)},`)};»`
  const line = (place, code) => `${note(place, 'o.line(x, @)')}${code}\n`
  const simple = (place, code) => line(place, `${/^[([`]/.test(forUser(code)) ? ';' : ''}${code}${end}`)
  const statements = (place) => Array.from({ length: 1 + below(2) }, () => statement(place)).join('')
  const block = (place, before = '', after = '') => `{${before}\n${statements(place)}${after}}`
  const returns = (place, code) => (place.inCallback ? `return ${code}` : `return «o.result(x, »${code}«)»`)
  const throws = (place, code) => `throw ${place.followed ? `«o.throws(x, »${code}«)»` : code}`

  function jump(place) {
    return make(
      () => throws(place, host('fail', id())),
      place.mayReturn && (() => returns(place, place.returnsNothing ? 'undefined' : value(deeper(place)))),
      ...place.jumps.map((code) => () => code),
    )
  }

  function loopBody(place, before, after = '') {
    if (below(3) > 0) return block(place, before, after)
    const single = make(
      () => simple(place, jump(place)),
      () => attempt(place),
      () => choice(place),
      place.room > 0 && (() => loop(place)),
    )
    return `«{»${before}\n${single}${after}«}»`
  }

  function loop(place) {
    const label = `loop${id()}`
    const lap = note(place, `o.lap(x, ${label})`)
    const within = (laps) =>
      deeper(place, {
        jumps: [
          ...place.jumps.filter((code) => /(?:loop|block)\d/.test(forUser(code))),
          'break',
          `break ${label}`,
          `${laps}continue`,
          `${laps}continue ${label}`,
        ],
      })
    const trip = note(place, `o.trip(x, ${label})`)
    const again = () => tested(place, host('more', id()))
    const each = (keywords, word, iterable) => {
      const head = `const v${id()} ${word} ${iterable}`
      const [item, noItem] = [`o.test(x, ${textOf(head)}, true)`, `o.exhaust(x, ${textOf(head)}, ${label})`]
      return `${keywords} (${head}) ${loopBody(within(lap), note(place, item) + trip, lap)}${note(place, noItem)}`
    }
    const code = make(
      () =>
        `for (;;) ${block(within(lap), `${trip}\n${line(place, `if (${tested(place, `!${host('more', id())}`)}) break${end}`)}`, lap)}`,
      () => `while (${again()}) ${loopBody(within(lap), trip, lap)}`,
      () =>
        `for (let i = 0; ${again()} && ${operand(deeper(place))}; ${value(deeper(place))}) ${loopBody(within(lap), trip, lap)}`,
      () =>
        `do ${loopBody(within(''), note(place, `if (${label}.trips) o.lap(x, ${label})`) + trip)} while (${again()})${end}`,
      () => each('for', 'of', invoke(deeper(place), 'items')),
      () => each('for', 'of', `[${value(deeper(place))}, 2]`),
      () => each('for', 'in', '{ a, b }'),
      place.async && (() => each('for await', 'of', invoke(deeper(place), oneOf('stream', 'stream', 'items')))),
    )
    return line(place, `${note(place, `const ${label} = o.loop(x, @)`)}${label}: ${code}`)
  }

  function choice(place) {
    const subject = host('pick', id())
    const clauses = oneOf(
      ['case 0', 'case 1', 'default'],
      ['case 1', 'default', 'case 2, case null'],
      ['case 0, case 1', 'case 2'],
    )
    const inner = deeper(place, { jumps: [...place.jumps, 'break'] })
    const bodies = clauses.map(
      (clause) =>
        `${`${clause}:`.replace(',', ':').replace(':', ':«o.line(x, @);»')}\n${statements(inner)}${below(2) ? simple(inner, 'break') : ''}`,
    )
    const noted = `«o.choose(${told(place)}, ${textOf(subject)}, ${JSON.stringify(clauses)}, »${subject}«)»`
    return line(place, `switch (${noted}) {\n${bodies.join('')}}`)
  }

  function attempt(place) {
    const name = `try${id()}`
    const inner = deeper(place)
    const handler = () =>
      ` catch (error) ${block(inner, `${note(place, `o.caught(x, ${name}, error)`)}\n${simple(inner, host('caught', 'error'))}`)}`
    const jumpsOut = below(12) === 0
    const finalizer = () =>
      ` finally ${block(deeper(place, { followed: false, ...(!jumpsOut && { jumps: [], mayReturn: false }) }))}`
    const rest = make(handler, handler, finalizer, () => handler() + finalizer())
    return line(place, `${note(place, `const ${name} = o.attempt(x, @)`)}try ${block(inner)}${rest}`)
  }

  function statement(place) {
    const inner = deeper(place)
    const plain = [
      () => simple(place, value(place)),
      () => simple(place, `${oneOf('const', 'var')} v${id()}‹: any› = ${value(place)}`),
    ]
    if (place.room <= 0) return make(...plain)
    return make(
      ...plain,
      () => line(place, `if (${condition(inner)}) «{»${jump(place)}${end}«}»`),
      () => line(place, `if (${condition(inner)}) ${block(inner)}${below(2) ? ` else ${block(inner)}` : ''}`),
      () => loop(place),
      () => attempt(place),
      () =>
        make(
          () => choice(place),
          () => simple(place, jump(place)),
          () => {
            const label = `block${id()}`
            return line(place, `${label}: ${block(deeper(place, { jumps: [...place.jumps, `break ${label}`] }))}`)
          },
          () => {
            const key = `state.v${id()}`
            const first = `${key} = ${host('pick', id())}`
            return (
              simple(place, first) +
              simple(
                place,
                `${note(place, `o.test(x, '${key}', ${key})`)}${key} ${oneOf('||=', '&&=', '??=')} ${value(inner)}`,
              )
            )
          },
          () => simple(place, `const { length: v${id()} } = ${value(inner)}`),
        ),
      () =>
        make(
          () => simple(place, call('[1, 2].forEach', 'Array.forEach', callback(place))),
          () => simple(place, call('[1].map', 'Array.map', oneOf('first', 'second'))),
          () => simple(place, host('store', callback(place))),
          () => simple(place, call('[].forEach', 'Array.forEach', callback(place))),
          () =>
            simple(
              place,
              call(`${call('resolved.then', 'Promise.then', callback(place))}.catch`, 'Promise.catch', 'caught'),
            ),
          () => simple(place, call(`${promise(inner)}.catch`, 'Promise.catch', 'caught')),
          () =>
            simple(
              place,
              call(`${call('resolved.then', 'Promise.then', oneOf('first', 'load'))}.catch`, 'Promise.catch', 'caught'),
            ),
          () => simple(place, call(`${invoke(inner, 'items')}.next`, 'Generator.next')),
          place.async &&
            (() =>
              simple(
                place,
                `await ${call('Promise.allSettled', 'Promise.allSettled', call('[1, 2].map', 'Array.map', callback(place, true)))}`,
              )),
          place.async &&
            (() =>
              simple(
                place,
                `await ${call('Promise.allSettled', 'Promise.allSettled', `[${promise({ ...inner, room: 0 })}]`)}`,
              )),
        ),
    )
  }

  // Functions

  function body(name, traits = {}, opening?) {
    const place = { room: 3, followed: true, mayReturn: true, jumps: [], locals: [], ...traits }
    const { async, generator, returnsNothing } = place
    const wrapper = `${async ? 'async ' : ''}${generator ? 'function* (x)' : '(x) =>'}`
    const stop = opening ? throws(place, host('fail', id())) : returns(place, returnsNothing ? 'undefined' : 'a')
    let code =
      line(place, `if (${tested(place, host('spent', id()))}) ${stop}${end}`) +
      (opening ? simple(place, opening(place)) : '')
    if (name === 'first') {
      code += `function inner(a, b) ${body('first.inner', { room: 2 })}\n`
      place.locals = ['first.inner']
    }
    code += statements(place) + statements(place)
    if (!returnsNothing && below(4) > 0) code += simple(place, returns(place, value(deeper(place))))
    const opens = `return o.run('${name}', { a, b }, ${wrapper} { o.start(x); try {`
    const closes = 'o.result(x) } catch (error) { o.fail(x, error); throw error } finally { o.finish(x) } })'
    return `{«${opens}»⟦${name}\n${code}«${closes}»}⟧`
  }

  const parameters = '(a‹: any›, b‹?: any›)'
  const start = (code) => `refuel(); try { log(0, ${code}) } catch (error) { caught(error) }\n`
  const starts = (args) => [
    ...['first', 'second', 'third', 'tools.use', 'crate.open', 'new Crate'].map((name) => `${name}(${args})`),
    `[...items(${args})]`,
    `await Promise.allSettled([tick(), load(${args}), save(${args}), load(${args})])`,
    `await Promise.allSettled([tick(), drain(stream(${args})), drain(stream(${args}))])`,
  ]
  const common = `⟨import ${HOST} from './host.js'⟩«const ${HOST} = host;»
const state‹: any› = {}, resolved = Promise.resolve(1);
function first${parameters} ${body('first')}
const second = ${parameters} => ${body('second')};
const third = function ${parameters} ${body('third', { room: 2 })};
⟨async ⟩function load${parameters} ${body('load', { async: true })}
const save = ⟨async ⟩${parameters} => ${body('save', { async: true })};
function⟨*⟩ items${parameters} ${body('items', { generator: true })}
⟨async ⟩function⟨*⟩ stream${parameters} ${body('stream', { async: true, generator: true })}
const tools = { use${parameters} ${body('tools.use', { room: 2 })} };
class Box {
constructor${parameters} ${body('Box.constructor', { room: 1, returnsNothing: true })}
open${parameters} ${body('Box.open', { room: 2 })}
get size() ${body('Box.get size', { room: 2 })}
}
class Crate extends Box {
label = «(o.field(@), »'crate'«)»;
constructor${parameters} ${body('Crate.constructor', { room: 1, returnsNothing: true }, (place) => invoke(place, 'super', 'Box.constructor'))}
open${parameters} ${body('Crate.open', { room: 2, hasSuper: true })}
}
const a = 1, b = 2, plainBox = Object.create(Box.prototype), crate = Object.create(Crate.prototype);
async function drain(source) {⟦drain
for await (const item of source) log(0, item)
}⟧
⟨export⟩«return» async function main() {⟦main
for (let round = 0; round < 6; round++) {
${starts(oneOf('round, round + 1', 'round, round', 'pick(0), round', '"ab", [round]'))
  .map(start)
  .join('')}}
}⟧
`
  const owners = []
  const open = []
  const lines = common.split('\n').map((text, index) => {
    owners[index + 1] = open.at(-1)
    for (const [, name] of text.matchAll(/⟦(.*)|⟧/g)) {
      if (name) open.push(name)
      else open.pop()
    }
    let notes = 0
    // Only the first statement on a line is counted.
    const once = text.replace(/o\.line\([\w.]+, @\)/g, (noted) => (notes++ === 0 ? noted : '0'))
    return once.replaceAll('@', `${index + 1}`)
  })
  const numbered = lines.join('\n')
  return {
    seed,
    file: `program-${seed}.${isTypeScript ? 'ts' : 'js'}`,
    text: forUser(numbered).replace(isTypeScript ? /[‹›]/g : /‹[^›]*›/g, ''),
    traced: numbered.replace(/⟨[^⟩]*⟩|‹[^›]*›|⟦[^\n]*|[«»⟧]/g, ''),
    /** The function that each line is in. */
    owners,
    targets: [...FUNCTIONS, ...MEMBERS, 'first.inner'].filter(() => below(5) > 0),
  }
}
