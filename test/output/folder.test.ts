import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { build } from 'rolldown'
import { expect, test } from 'vitest'
import { removeFiles, writeFiles } from '../../reporter/output/folder.ts'
import { contentsOf, scratchFolder } from '../support/scratch.ts'

const data = (run: number) => `{ "generator": "vitest-cer", "run": ${run} }`
const report = (run: number) => Object.entries({ 'profile.json': data(run), 'index.html': `<p>${run}` })

test('our own files are replaced, also after git has turned their line ends', () => {
  const folder = scratchFolder()
  writeFiles(folder, report(1))
  fs.writeFileSync(path.join(folder, 'index.html'), contentsOf(folder)['index.html']!.replaceAll('\n', '\r\n'))
  writeFiles(folder, report(2))
  expect(contentsOf(folder)).toEqual({ 'profile.json': data(2), 'index.html': expect.stringContaining('<p>2') })
})

test.each([
  ['index.html', '<p>My site'],
  ['index.html', ''],
  ['profile.json', '{ "name": "Ada" }'],
])("a user's %s stops the writing before anything changes", (name, text) => {
  const folder = scratchFolder()
  writeFiles(folder, report(1))
  fs.writeFileSync(path.join(folder, name), text)
  const before = contentsOf(folder)
  expect(() => writeFiles(folder, report(2))).toThrow(`Its ${name} was not written by vitest-cer`)
  expect(contentsOf(folder)).toEqual(before)
})

test('a link is not written through, nor replaced', () => {
  const [folder, other] = [scratchFolder(), scratchFolder()]
  writeFiles(other, report(1))
  fs.symlinkSync(path.join(other, 'index.html'), path.join(folder, 'index.html'))
  expect(() => writeFiles(folder, report(2))).toThrow('not written by vitest-cer')
})

test('only our own files are removed, and a renamed copy is not ours', () => {
  const folder = scratchFolder({ 'mine.html': '<p>Mine' })
  writeFiles(folder, report(1))
  fs.copyFileSync(path.join(folder, 'index.html'), path.join(folder, 'before.html'))
  fs.mkdirSync(path.join(folder, 'folder.html'))
  removeFiles(folder, (name) => name.endsWith('.html'))
  expect(fs.readdirSync(folder).sort()).toEqual(['before.html', 'folder.html', 'mine.html', 'profile.json'])
})

test('a fault while rendering leaves the old report', () => {
  const folder = scratchFolder()
  writeFiles(folder, report(1))
  const before = contentsOf(folder)
  function* failing() {
    yield* report(2)
    throw new Error('a section broke')
  }
  expect(() => writeFiles(folder, failing())).toThrow('a section broke')
  expect(contentsOf(folder)).toEqual(before)
})

test('a killed process leaves the old report, and the next run clears up after it', async () => {
  const folder = scratchFolder()
  writeFiles(folder, report(1))
  const before = contentsOf(folder)
  const { output } = await build({ input: 'reporter/output/folder.ts', platform: 'node', write: false })
  const script = `${output[0].code}
    writeFiles(process.argv[1], (function* () { yield* ${JSON.stringify(report(2))}; process.kill(process.pid, 'SIGKILL') })())`
  spawnSync(process.execPath, ['--input-type=module', '-e', script, folder])
  expect(contentsOf(folder)).toMatchObject(before)
  expect(fs.readdirSync(folder)).toHaveLength(3)
  writeFiles(folder, report(3))
  expect(fs.readdirSync(folder).sort()).toEqual(['index.html', 'profile.json'])
})

test('an output folder that is a file gets a message', () => {
  const file = path.join(scratchFolder({ taken: '' }), 'taken')
  expect(() => writeFiles(file, report(1))).toThrow(`Cannot write to ${file}: file already exists.`)
})
