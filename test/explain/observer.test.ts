import { afterEach, expect, test } from 'vitest'
import { observer } from '../../plugin/runtime/executions/observer.ts'
import { observePromises, stopObservingPromises } from '../../plugin/worker/observed-promises.ts'

afterEach(stopObservingPromises)

function listen() {
  const ended: string[] = []
  const listener = {
    enter: (fn, _receiver, _args, parent) => (parent ? `${parent}/${fn.id}` : fn.id),
    exit: (path, threw, value) => void ended.push(`${path} ${threw ? 'threw' : 'gave'} ${value}`),
  }
  observer.listen(listener)
  observePromises()
  return { ended, unfinished: () => observer.unfinished(listener) }
}

/** As an edited function that is not async. */
const observed = (id, body) => (): any => {
  const execution = observer.enter({ id } as any, undefined, [])
  try {
    return execution.returns(body())
  } catch (error) {
    execution.threw = true
    execution.value = error
    throw error
  } finally {
    execution.exit()
  }
}

test('a reaction stands under the execution that called `then`, whose result is told once it has settled', async () => {
  const { ended } = listen()
  const inner = observed('inner', () => 1)
  await Promise.all(['a', 'b'].map((id) => observed(id, () => Promise.resolve().then(inner))()))
  expect(ended).toEqual(['a/inner gave 1', 'b/inner gave 1', 'a gave 1', 'b gave 1'])
})

test('an execution whose promise never settles is unfinished', () => {
  const { ended, unfinished } = listen()
  observed('hangs', () => new Promise(() => {}))()
  expect([ended, unfinished()]).toEqual([[], ['hangs']])
})

test('a rejection that the program handles stays handled', async () => {
  const { ended } = listen()
  await expect(
    observed(
      'outer',
      observed('inner', () => Promise.reject('no')),
    )(),
  ).rejects.toBe('no')
  await new Promise((done) => setTimeout(done))
  expect(ended).toEqual(['outer/inner threw no', 'outer threw no'])
})

test('the stack is right again after an overflow', () => {
  const { ended, unfinished } = listen()
  const endless = observed('', () => endless())
  expect(endless).toThrow(RangeError)
  observed('next', () => 1)()
  expect([ended.at(-1), unfinished()]).toEqual(['next gave 1', []])
})
