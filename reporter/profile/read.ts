import fs from 'node:fs'
import { CerError } from '../../common/error.ts'
import { explainFaults } from './file-error.ts'
import { limits, tooLarge } from './limits.ts'
import type { Profile } from './model.ts'
import { parseProfile } from './parse.ts'

/** Reads a `profile.json` or `profile.xml`. Throws a `CerError` that names the file and what is wrong with it. */
export function readProfile(file: string): Profile {
  return explainFaults(`Cannot read ${file}`, () => {
    const stats = fs.statSync(file)
    if (stats.isDirectory()) throw new CerError('It is a folder. Name the profile.json in it.')
    if (stats.size > limits.megabytes * 2 ** 20) {
      throw new CerError(tooLarge(limits.megabytes, 'a profile'))
    }
    return parseProfile(fs.readFileSync(file, 'utf8'))
  })
}
