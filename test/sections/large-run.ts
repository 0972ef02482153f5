// A run of 1,000 functions in 100 files and 10 folders. Each folder calls the next, and every third function is idle.
import { callee, caller, profile, target, testCaller, testRun, testShare, thrown } from '../support/profiles.ts'

export const idOf = (index) => `src/layer${Math.floor(index / 100)}/file${Math.floor(index / 10) % 10}.ts#step${index}`
export const isIdle = (index) => (index % 100) % 3 === 2

export function largeRun(rename = (id) => id) {
  const targets = Array.from({ length: 1000 }, (_, index) => {
    const id = (offset) => rename(idOf(index + offset))
    if (isIdle(index)) return target(id(0))
    return target(id(0), {
      callers: [index < 100 ? testCaller(5) : caller(id(-100), 5)],
      callees: index < 900 ? [callee(id(100), 5)] : [],
      time: { selfMs: index / 100, totalMs: index / 100 },
      tests: [testShare(`case ${index % 7}`, 5, { totalMs: index / 100 })],
      throws: index % 250 === 0 ? [thrown('RangeError', 1)] : [],
      paths: { lines: [{ line: 3, count: index % 2, exact: true }] },
    })
  })
  return profile(targets, {
    tests: Array.from({ length: 7 }, (_, index) => testRun(`case ${index}`, { durationMs: 20 + index })),
  })
}
