import { execFileSync } from 'node:child_process'
import path from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  type Execution,
  loadProfiles,
  narrowTrace,
  profileToJson,
  readTrace,
  type Trace,
  traceToChrome,
  traceToProfile,
  traceToXml,
} from '../../reporter/api.ts'
import { awkwardText } from '../profile/arbitraries.ts'
import { branch, functionInfo, profile, target, testRun } from '../support/profiles.ts'
import { scratchFolder } from '../support/scratch.ts'
import { lacksXmllint } from '../support/xmllint.ts'

const [f, wait] = [target('f'), target('wait')]

function execution(rest: Partial<Execution> = {}): Execution {
  const caller = { kind: 'test', name: 'test' } as const
  return {
    target: f.id,
    file: 'a.test.ts',
    test: 'one',
    depth: 0,
    startMs: 1,
    durationMs: 2,
    selfMs: 2,
    outcome: 'returned',
    caller,
    calls: [],
    ...rest,
  }
}

function traceOf(executions: Execution[]): Trace {
  const run = {
    values: 'shapes' as const,
    gaps: [],
    targets: [f, wait].map(({ id, source, fingerprint }) => ({
      id,
      source,
      fingerprint,
      uncountedLines: [],
      noisePerCallMs: 0,
    })),
    functions: [functionInfo('f'), functionInfo('wait', { async: true })],
    tests: ['one', 'one more', 'two'].map((name) => testRun(name)),
    files: [],
  }
  return { run, executions, omissions: () => [] }
}

const xmlOf = (trace: Trace, maxBytes?: number) => [...traceToXml(trace, maxBytes)].join('')
const save = (text: string) => path.join(scratchFolder({ 'trace.xml': text }), 'trace.xml')
const recordsIn = (text: string) => [...readTrace(save(text)).executions]
/** Several chunks long, with characters of several bytes across their borders. */
const many = Array.from({ length: 2500 }, (_, index) => execution({ test: `${'😀'.repeat(index % 40)}${index % 7}` }))

test('records survive whatever text they hold', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(awkwardText, fc.constantFrom('</execution>', '</run>', '</trace>'))), (names) => {
      const records = names.map((name) => execution({ test: name, outcome: 'threw', thrown: { type: name } }))
      expect(recordsIn(xmlOf(traceOf(records)))).toEqual(records)
    }),
    { seed: 5, numRuns: 30 },
  )
})

test('a long trace reads the same with a BOM and CRLF, and adds up across folds', () => {
  const resaved = `\uFEFF${xmlOf(traceOf(many)).replaceAll('\n', '\r\n')}`
  expect(recordsIn(resaved)).toEqual(many)
  expect(loadProfiles([save(resaved)]).targets[0]).toMatchObject({
    calls: 2500,
    callers: [{ calls: 2500 }],
    time: { totalMs: 5000 },
  })
})

test.skipIf(lacksXmllint)('another parser accepts a trace, and may indent it', () => {
  const records = [execution({ test: '<&"\n\x1B[0m' }), execution()]
  const indented = execFileSync('xmllint', ['--format', '-'], { input: xmlOf(traceOf(records)), encoding: 'utf8' })
  expect(recordsIn(indented)).toEqual(records)
})

test('the cap is kept, no record is cut, and what is left out is counted', () => {
  const records = many.slice(0, 40)
  fc.assert(
    fc.property(fc.integer({ min: 2000, max: 14_000 }), (cap) => {
      const text = xmlOf(traceOf(records), cap)
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(cap)
      const trace = readTrace(save(text))
      const kept = [...trace.executions]
      expect(kept).toEqual(records.slice(0, kept.length))
      expect(kept.length + (trace.omissions()[0]?.executions ?? 0)).toBe(40)
    }),
    { seed: 5, numRuns: 30 },
  )
})

test('the profile of a capped trace says that it is incomplete', () => {
  const { complete, targets } = loadProfiles([save(xmlOf(traceOf(many), 5000))])
  expect(complete).toBe(false)
  expect(targets.map(({ notRecorded }) => notRecorded)).toEqual(['The trace lacks some of its executions.', undefined])
})

test('merged with a trace, a profile gives up its paths, which cover only its own calls', () => {
  const recorded = profile([
    target('f', { calls: 3, paths: { possible: 2, branches: [branch('x', { true: 3, false: 0 })] } }),
  ])
  const file = path.join(scratchFolder({ 'profile.json': profileToJson(recorded) }), 'profile.json')
  const { targets } = loadProfiles([file, save(xmlOf(traceOf([execution()])))])
  expect(targets[0]).toMatchObject({ calls: 4, paths: { possible: 0, branches: [] } })
  expect(targets[1].notRecorded).toBe('It was a target in only some of the merged runs.')
})

describe('narrowing', () => {
  const trace = () =>
    traceOf(['one', 'one more', 'one more', 'two', undefined].map((name) => execution({ test: name })))

  test.each([
    ['one', 1],
    ['more', 2],
  ])('to "%s"', (name, calls) => {
    const narrowed = traceToProfile(narrowTrace(trace(), name))
    expect(narrowed).toMatchObject({
      complete: false,
      gaps: [{ kind: 'filtered' }],
      targets: [{ calls }, { calls: 0 }],
    })
  })

  test('a name must fit one test', () => {
    expect(() => narrowTrace(trace(), 'on')).toThrow(/Several tests.*\n {2}one\n {2}one more$/)
    expect(() => narrowTrace(trace(), 'three')).toThrow('No tests in the trace have "three"')
  })
})

test('Chrome events: a thread for each test file, and async events for what may overlap', () => {
  const records = [execution({ startMs: 0.0011 }), execution({ target: wait.id, file: 'b.test.ts' })]
  expect(JSON.parse([...traceToChrome(traceOf(records))].join('')).traceEvents).toMatchObject([
    { ph: 'M', name: 'process_name' },
    { ph: 'M', tid: 1, args: { name: 'a.test.ts' } },
    { ph: 'X', tid: 1, name: 'f', ts: 1.1, dur: 2000, args: { test: 'one' } },
    { ph: 'M', tid: 2, args: { name: 'b.test.ts' } },
    { ph: 'b', tid: 2, name: 'wait', id: '1', ts: 1000 },
    { ph: 'e', tid: 2, name: 'wait', id: '1', ts: 3000 },
  ])
})

test('the events can do without details', () => {
  const { traceEvents } = JSON.parse([...traceToChrome(traceOf([execution()]), { details: false })].join(''))
  expect(traceEvents.at(-1)).toEqual({ ph: 'X', name: 'f', cat: 'cer', pid: 1, tid: 1, ts: 1000, dur: 2000 })
})

describe('bad input names the file and the cause', () => {
  const xml = xmlOf(traceOf([execution(), execution()]))

  test.each([
    ['cut', xml.slice(0, -40), 'cut short'],
    ['foreign', '<trace kind="gps"></trace>', 'not a trace'],
    ['newer', xml.replace('version="1">', 'version="2">'), 'format version 2'],
    ['no run', xml.replace(/<run.*<\/run>/s, ''), 'its <run> is missing'],
    ['no end', xml.replace('<end/>', ''), 'its <end> is missing'],
    ['two traces', xml + xml, 'damaged'],
    ['a bad record', xml.replace('depth="0"', 'depth="deep"'), 'depth should be number'],
    ['a stray target', xml.replace(`<execution target="${f.id}"`, '<execution target="g"'), 'a record of g'],
    ['deep', xml.replace('<caller', `${'<a>'.repeat(1e4)}<caller`), 'more than 32 levels'],
    ['an endless record', xml.replace('<end', `${' '.repeat(17 * 2 ** 20)}<end`), 'more than 16 MB'],
  ])('%s', (_, text, cause) => {
    const file = save(text)
    expect(() => loadProfiles([file])).toThrow(`Cannot read ${file}. `)
    expect(() => loadProfiles([file])).toThrow(cause)
  })
})
