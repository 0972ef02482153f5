import path from 'node:path'
import { blankTarget } from './profile/blank.ts'
import { combine, sameRun } from './profile/combine.ts'
import { CerError } from '../common/error.ts'
import type { Profile } from './profile/model.ts'
import { readProfile } from './profile/read.ts'
import { narrowTrace } from './trace/narrow.ts'
import { isTrace, readTrace } from './trace/read.ts'
import { traceToProfile } from './trace/to-profile.ts'

export interface LoadOptions {
  /** Keeps one test's executions. Every file must then be a trace. */
  test?: string
  onProgress?: (file: string, share: number) => void
}

function load(file: string, { test, onProgress }: LoadOptions): Profile {
  onProgress?.(file, 0)
  if (isTrace(file)) {
    const trace = readTrace(file, (share) => onProgress?.(file, share))
    return traceToProfile(test === undefined ? trace : narrowTrace(trace, test))
  }
  const profile = readProfile(file)
  if (test === undefined) return profile
  throw new CerError(`Cannot narrow ${file} to one test. It is a profile, and only a trace keeps executions apart.`)
}

function refuseTraceBesideProfile(files: string[]): void {
  const places = new Map(files.map((file) => [path.resolve(file), file]))
  for (const [place, file] of places) {
    const trace = /^profile\.(?:json|xml)$/.test(path.basename(place)) && places.get(path.join(place, '../trace.xml'))
    if (trace) throw sameRun(file, trace)
  }
}

/** Reads profiles, as JSON or XML, and traces, and merges them. A `CerError` names the file at fault. */
export function loadProfiles(files: string[], options: LoadOptions = {}): Profile {
  refuseTraceBesideProfile(files)
  const merged = combine(files.map((file) => ({ file, profile: load(file, options) })))
  if (!files.some(isTrace)) return merged
  // Paths and values from only some of the calls would pass for those of all.
  const targets = merged.targets.map((target) => {
    const { paths, values } = blankTarget(target)
    return { ...target, paths, values }
  })
  return { ...merged, targets }
}
