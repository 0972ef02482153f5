// Random programs of functions that call each other in every way that the recorder tells apart.
import fc from 'fast-check'

const SIZE = 4

const step = fc.record({
  callee: fc.nat(SIZE - 1),
  way: fc.constantFrom('plain', 'guarded', 'mapped', 'callback', 'overlapping', 'abandoned', 'builtin', 'throw'),
})
const routine = fc.record({
  kind: fc.constantFrom('function', 'function', 'async function', 'function*'),
  steps: fc.array(step, { maxLength: 3 }),
})

/** Each call gets less fuel than its caller had, so every program ends. */
export const testFile = fc.array(routine, { minLength: SIZE, maxLength: SIZE }).map((routines) => {
  function call(index: number, inAsync: boolean, fuel = 'n - 1') {
    const { kind } = routines[index]
    if (kind === 'function*') return `void [...f${index}(${fuel})]`
    if (kind === 'function') return `f${index}(${fuel})`
    return inAsync ? `await f${index}(${fuel})` : `pending.push(f${index}(${fuel}).catch(ignore))`
  }
  const functions = routines.map(({ kind, steps }, index) => {
    const isAsync = kind === 'async function'
    const lines = steps.map(({ callee, way }) => {
      const other = routines[callee].kind
      if (way === 'builtin') return 'Math.abs(n)'
      if (way === 'throw') return `if (n === ${callee}) throw ${callee % 2 ? 'new RangeError(secret)' : 'secret'}`
      if (way === 'guarded') return `try { ${call(callee, isAsync)} } catch {}`
      if (way === 'callback') return `[1, 2].forEach(() => { ${call(callee, false)} })`
      if (way === 'mapped' && other === 'function') return `[n - 1].map(f${callee})`
      if (way === 'abandoned' && other === 'function*') return `f${callee}(n - 1).next()`
      return call(callee, isAsync && way !== 'overlapping')
    })
    const pause = isAsync ? 'await null' : kind === 'function*' ? 'yield secret' : ''
    return `${kind} f${index}(n) {\n  if (n < 0) return secret;\n  ${[...lines, pause].join(';\n  ')}\n}`
  })
  const tests = routines.map(
    (_, index) => `test${index % 2 ? '' : '.concurrent'}('test ${index}', async () => {
  try { ${call(index, true, '3')} } catch {}
  while (pending.length > 0) await pending.pop()
})`,
  )
  return `import { test } from 'vitest'
const [pending, ignore, secret] = [[], () => {}, ['hunter', 2].join('')]
${functions.join('\n')}
try { ${call(0, false, '1')} } catch {}
${tests.join('\n')}`
})
