import { outlineTests } from '../../../plugin/changed/test-outline.ts'
import { isSourceFile } from '../../../plugin/targets/file-names.ts'
import type { IsEdited } from '../judge/trial.ts'
import type { Change } from './roles.ts'

/** A test is edited if no test of the base has its text, so one that moved to another file is not. */
export function editedTests(changes: Change[]): IsEdited {
  const files = changes.filter(({ role, file }) => role === 'test' && isSourceFile(file))
  const before = files.flatMap(({ file, texts }) => outlineTests(texts.base ?? '', file).tests)
  const [texts, titles] = [new Set(before.map(({ own }) => own)), new Set(before.map((test) => test.titles.at(-1)))]
  const edited = new Map(
    files.map(({ file, texts: { head = '' } }) => [
      file,
      outlineTests(head, file).tests.filter(({ own }) => !texts.has(own)),
    ]),
  )
  const hasEdits = changes.some(({ role }) => role === 'test')
  return (file, line, failsOnBase) => {
    const own = edited.get(file) ?? []
    if (line === undefined) return own.some((test) => !titles.has(test.titles.at(-1)))
    // A new row of a table or a fixture makes a test too, whose text is as before. The base's own tests seldom fail there.
    return (hasEdits && failsOnBase) || own.some(({ lines: [first, last] }) => first <= line && line <= last)
  }
}
