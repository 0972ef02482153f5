import { describe, expect, test } from 'vitest'
import { MissingSetting, resolveAll, resolveSetting } from './settings.ts'

const settings = (entries: Record<string, string>) => new Map(Object.entries(entries))

test('follows references', () => {
  const resolved = resolveAll(settings({ port: '8080', proxyPort: '$port', healthPort: '$proxyPort', debug: 'true' }))
  expect(resolved).toEqual({ port: 8080, proxyPort: 8080, healthPort: 8080, debug: true })
})

describe('bad settings', () => {
  test('a chain that ends nowhere', () => {
    const chain = settings({ a: '$b', b: '$c', c: '$d', d: '$e' })
    expect(() => resolveSetting(chain, 'a')).toThrow(MissingSetting)
  })

  test.each(['yes', '{ port: 80 }'])('%s is not JSON', (text) => {
    expect(() => resolveAll(settings({ debug: text }))).toThrow(SyntaxError)
  })
})
