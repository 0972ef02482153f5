import fs from 'node:fs'
import path from 'node:path'
import { build } from 'rolldown'
import { expect, test } from 'vitest'
import { mergeProfiles, publish, readProfile } from '../../reporter/api.ts'
import { profile, target } from '../support/profiles.ts'
import { contentsOf, scratchFolder } from '../support/scratch.ts'

const runOf = (...names: string[]) => mergeProfiles([profile(names.map((name) => target(name, { calls: 2 })))])

test("a new report replaces the old one, among the user's own files", () => {
  const own = { 'about.html': '<p>About', 'package.json': '{}' }
  const outDir = scratchFolder(own)
  publish(runOf('old', 'kept'), { outDir })
  const run = runOf('kept', 'new')
  publish(run, { outDir })
  const pages = run.targets.map(({ report }) => report)
  expect(fs.readdirSync(outDir).sort()).toEqual(
    [...Object.keys(own), 'index.html', 'profile.json', 'profile.xml', ...pages].sort(),
  )
  expect(contentsOf(outDir)).toMatchObject(own)
  expect(readProfile(path.join(outDir, 'profile.xml'))).toEqual(run)
})

test.each(['index.html', 'profile.json', 'profile.xml'])("a user's %s leaves the folder untouched", (name) => {
  const outDir = scratchFolder({ [name]: 'mine' })
  expect(() => publish(runOf('f'), { outDir })).toThrow('not written by vitest-cer')
  expect(contentsOf(outDir)).toEqual({ [name]: 'mine' })
})

test('publishing loads neither the validator nor an XML parser', async () => {
  const { output } = await build({ input: 'reporter/publish.ts', external: /^[^./]/, platform: 'node', write: false })
  expect(output[0].imports.filter((name) => /valibot|xml/.test(name))).toEqual(['xml-js/lib/js2xml.js'])
})
