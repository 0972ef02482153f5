import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { Ajv } from 'ajv'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import jsonSchema from '../../reporter/profile/json-schema.ts'
import { mergeProfiles } from '../../reporter/profile/merge.ts'
import { parseProfile } from '../../reporter/profile/parse.ts'
import { readProfile } from '../../reporter/profile/read.ts'
import { profileToJson, profileToXml } from '../../reporter/profile/serialize.ts'
import { caller, path as route, profile, target, testShare } from '../support/profiles.ts'
import { scratchFolder } from '../support/scratch.ts'
import { lacksXmllint } from '../support/xmllint.ts'
import { awkwardProfile } from './arbitraries.ts'

const awkwardName = '<b> & "q" \'s\'\nnext\t\x1B[31mred &amp;'
const sample = mergeProfiles([
  profile([target('f', { callers: [caller('g', 2)], tests: [testShare(awkwardName, 2)] })]),
])
const json = profileToJson(sample)
const xml = profileToXml(sample)

test.each([profileToJson, profileToXml])('%o loses nothing, whatever the text', (write) => {
  fc.assert(
    fc.property(awkwardProfile, (raw) => {
      const original = mergeProfiles([raw])
      const bytes = Buffer.from(write(original))
      expect(parseProfile(bytes.toString())).toStrictEqual(original)
    }),
    { seed: 5, numRuns: 60 },
  )
})

test.skipIf(lacksXmllint)('another XML parser accepts each file, and means the same by it', () => {
  fc.assert(
    fc.property(awkwardProfile, (raw) => {
      const original = mergeProfiles([raw])
      const rewritten = execFileSync('xmllint', ['--c14n', '-'], { input: profileToXml(original), encoding: 'utf8' })
      expect(parseProfile(rewritten)).toStrictEqual(original)
    }),
    { seed: 6, numRuns: 25 },
  )
})

test.each<[string, (text: string) => string]>([
  ['a BOM', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['spaces', (text) => text.replaceAll('\t', '    ')],
  ['one line', (text) => text.replace(/\n\t*/g, '')],
])('a file saved again with %s reads the same', (_, resave) => {
  expect(parseProfile(resave(json))).toEqual(sample)
  expect(parseProfile(resave(xml))).toEqual(sample)
})

test('another validator agrees with the JSON Schema', () => {
  const fits = new Ajv().compile(jsonSchema)
  fc.assert(
    fc.property(awkwardProfile, (raw) => fits(JSON.parse(profileToJson(mergeProfiles([raw]))))),
    { seed: 7, numRuns: 30 },
  )
  expect(fits(JSON.parse(json.replace('"calls": 2', '"calls": 2.5')))).toBe(false)
})

test('a file cut anywhere is refused', () => {
  for (const text of [json, xml]) {
    for (let length = 0; length < text.trimEnd().length; length++) {
      expect(() => parseProfile(text.slice(0, length))).toThrow(length > 60 ? /cut short/ : /^It/)
    }
  }
})

test('the name of a page is never taken from the file', () => {
  expect(parseProfile(json.replace(sample.targets[0].report, '../../elsewhere.html'))).toEqual(sample)
})

describe('bad input names the file and the cause', () => {
  const strayStep = profile([target('f', { paths: { taken: [route(0, 1, [[4, 0]])] } })])
  const [first] = sample.targets
  const withFirst = (changes) => ({ ...sample, targets: [{ ...first, ...changes }] })
  const uncaused = withFirst({ callers: [], recursion: { ...first.recursion, direct: 0, through: [] } })
  const endless = withFirst({ time: { ...first.time, histogram: [{ bucket: 1e308, calls: 1 }] } })
  const twoLines = withFirst({ id: 'f\n::error::x' })

  test.each([
    ['empty', ' \n', 'It is empty'],
    ['text', 'hello', 'not a profile'],
    ['a list', '[1]', 'not a profile'],
    ['other JSON', '{ "name": "x", "version": 3 }', 'not a profile'],
    ['other XML', '<testsuites/>', 'not a profile'],
    ['a namesake', '<profile version="1"/>', 'not a profile'],
    ['newer JSON', '{ "generator": "vitest-cer", "version": 2 }', 'format version 2'],
    ['newer XML', xml.replace('version="1"', 'version="2"'), 'format version 2'],
    ['bad JSON', json.replace('true', 'yes'), 'JSON is damaged'],
    ['bad XML', xml.replace('</callers>', '</callees>'), 'XML is damaged'],
    [
      'an entity',
      xml.replace('<profile', '<!DOCTYPE p [<!ENTITY e "x">]><profile').replace('"f0"', '"&e;"'),
      'XML is damaged',
    ],
    ['two documents', xml + xml, 'XML is damaged'],
    ['a wrong type', json.replace('"calls": 2', '"calls": "2"'), 'targets.0.calls should be number'],
    ['an empty number', xml.replace('calls="2"', 'calls=""'), 'targets.0.calls should be number'],
    ['a negative count', xml.replace('calls="2"', 'calls="-2"'), 'targets.0.calls should be >=0'],
    ['a missing field', xml.replace(' calls="2"', ''), 'targets.0.calls is missing'],
    ['a stray id', profileToJson({ ...sample, functions: [] }), 'refers to a function'],
    ['a stray step', profileToJson(strayStep), 'refers to a branch'],
    ['calls from nowhere', profileToJson(uncaused), 'has calls, but no callers'],
    ['a time past all clocks', profileToJson(endless), 'targets.0.time.histogram.0.bucket should be <=400'],
    ['a name of two lines', profileToJson(twoLines), 'It is damaged: f ::error::x refers to a function'],
    ['deep JSON', `{"a":${'['.repeat(1e5)}`, 'more than 32 levels'],
    ['deep XML', `<profile generator="vitest-cer">${'<a>'.repeat(1e5)}</profile>`, 'more than 32 levels'],
  ])('%s', (_, text, cause) => {
    const file = path.join(scratchFolder({ 'my profile': text }), 'my profile')
    expect(() => readProfile(file)).toThrow(`Cannot read ${file}. `)
    expect(() => readProfile(file)).toThrow(cause)
  })

  test('missing, a folder, too large', () => {
    const folder = scratchFolder({ huge: '' })
    fs.truncateSync(path.join(folder, 'huge'), 257 * 2 ** 20)
    expect(() => readProfile(path.join(folder, 'none'))).toThrow('none: no such file or directory')
    expect(() => readProfile(folder)).toThrow('It is a folder')
    expect(() => readProfile(path.join(folder, 'huge'))).toThrow('larger than 256 MB')
    expect(() => parseProfile(xml.padEnd(129 * 2 ** 20, 'x'))).toThrow('larger than 128 MB')
  })
})
