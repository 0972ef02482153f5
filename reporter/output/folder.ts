import fs from 'node:fs'
import path from 'node:path'
import { CerError } from '../../common/error.ts'
import { explainFaults } from '../profile/file-error.ts'
import { inBatches } from './batches.ts'
import { ownerOf, signed } from './ownership.ts'
import { createStage } from './stage.ts'

/** A data file that is too large for memory comes in pieces. */
export type OutputFile = [name: string, text: string | Iterable<string>]

function writingTo<Result>(folder: string, work: () => Result): Result {
  return explainFaults(`Cannot write to ${folder}`, work)
}

function refuseUsersFile(file: string): void {
  if (ownerOf(file) === 'user') {
    throw new CerError(
      `Its ${path.basename(file)} was not written by vitest-cer. Move that away, or choose another output folder.`,
    )
  }
}

/**
 * Every file is written aside, and renamed only when all are ready. So a fault on the way leaves the folder as it was,
 * and a killed process leaves no half of a file. Gives the names that were written.
 */
export function writeFiles(folder: string, files: Iterable<OutputFile>): Set<string> {
  const names = new Set<string>()
  const stage = writingTo(folder, () => createStage(folder))
  try {
    for (const [name, text] of files) {
      writingTo(folder, () => {
        refuseUsersFile(path.join(folder, name))
        for (const batch of typeof text === 'string' ? [signed(name, text)] : inBatches(text)) {
          fs.appendFileSync(path.join(stage, name), batch)
        }
      })
      names.add(name)
    }
    writingTo(folder, () => {
      for (const name of names) fs.renameSync(path.join(stage, name), path.join(folder, name))
    })
  } finally {
    fs.rmSync(stage, { recursive: true, force: true })
  }
  return names
}

/** Removes those of our own files whose names fit. */
export function removeFiles(folder: string, fits: (name: string) => boolean): void {
  writingTo(folder, () => {
    for (const name of fs.readdirSync(folder)) {
      const file = path.join(folder, name)
      if (fits(name) && ownerOf(file) === 'us') fs.rmSync(file)
    }
  })
}
