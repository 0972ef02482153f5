import { expect, test } from 'vitest'
import { isSecretName } from '../../common/secret-names.ts'
import { Mask, secretsOfEnvironment } from '../../reporter/explain/mask.ts'

test.for([
  ['inside a longer string', 'hunter2', "'kim:hunter2@host'", "'kim:•••@host'"],
  ['cut short by a preview', 'hunter2', "'kim:hunt…'", "'kim:•••…'"],
  ['cut short by an assertion', 'hunter2', "expected 'hunte...' to be", "expected '•••...' to be"],
  ['as Vitest prints it', 'it\\\'s "so"', '{ "a": "it\'s \\"so\\"" }', '{ "a": "•••" }'],
  ['a long piece of it', 'Bearer abcdefgh', "['abcdefgh', 'abc']", "['•••', 'abc']"],
  ['a short one, only as a whole', 'pw1', "['pw1', 'pw12']", "['•••', 'pw12']"],
  ['a number', '4711', '{ pin: 4711 }', '{ pin: ••• }'],
])('a secret is masked: %s', ([, secret, text, hidden]) => expect(new Mask([secret]).hide(text)).toBe(hidden))

test('in source, a name that is a secret too stays', () => {
  expect(new Mask(['admin']).hideInSource("const admin = 'admin'")).toBe("const admin = '•••'")
})

test('names are told in any spelling', () => {
  const names = ['X-API-Key', 'client_secret', 'setCookie', 'tokenize', 'author', 'key']
  expect(names.filter(isSecretName)).toEqual(['X-API-Key', 'client_secret', 'setCookie'])
  expect(secretsOfEnvironment({ NPM_TOKEN: 'abcdefgh', USE_TOKEN: '1', HOME: '/home/someone' })).toEqual(['abcdefgh'])
})
