import { afterEach, expect, test, vi } from 'vitest'
import { withProgress } from '../../cli/progress.ts'

afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

async function writtenOver(seconds: number, isTTY: boolean) {
  const written: string[] = []
  vi.useFakeTimers({ toFake: ['performance'] })
  vi.stubGlobal('process', { ...process, stderr: { isTTY, columns: 80, write: (text: string) => written.push(text) } })
  await withProgress((progress) => {
    for (let second = 0; second < seconds; second++) {
      progress.reading('a.xml', second / seconds)
      vi.advanceTimersByTime(1000)
    }
  })
  return written
}

test('quick work says nothing', async () => {
  expect(await writtenOver(1, true)).toEqual([])
})

test('a log gets a line now and then', async () => {
  expect(await writtenOver(10, false)).toEqual(['Reading a.xml: 10%\n', 'Reading a.xml: 60%\n'])
})

test('a terminal gets one line, which goes away', async () => {
  expect(await writtenOver(2, true)).toEqual(['\r\x1B[KReading a.xml: 50%', '\r\x1B[K'])
})
