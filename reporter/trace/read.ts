// xml-js cannot stream, so the file is cut between records and each stretch is parsed by itself.
// No attribute can hold a `<`, so an end tag is found whatever the names in the file are.
import fs from 'node:fs'
import type * as v from 'valibot'
import type { Element } from 'xml-js'
import { readChunk } from '../output/read-chunk.ts'
import { CerError } from '../../common/error.ts'
import { explainFaults } from '../profile/file-error.ts'
import { generator } from '../profile/generator.ts'
import { limits } from '../profile/limits.ts'
import { checkVersion, validate } from '../profile/validate.ts'
import { fromXml, parseXml } from '../profile/xml-read.ts'
import {
  endSchema,
  type Execution,
  executionSchema,
  type Omission,
  runSchema,
  type Trace,
  type TracedRun,
} from './model.ts'
import { Stretches } from './stretches.ts'

export function isTrace(file: string): boolean {
  return explainFaults(
    `Cannot read ${file}`,
    () => fs.statSync(file).isFile() && /^[^{]*?<trace\s/.test(readChunk(file, 0).toString('utf8', 0, 4096)),
  )
}

function read<Schema extends v.GenericSchema>(schema: Schema, name: string, element?: Element): v.InferOutput<Schema> {
  if (element?.name !== name) throw new CerError(`It is damaged: its <${name}> is missing.`)
  return validate(schema, fromXml(element, schema))
}

function readRun(text: string): TracedRun {
  if (!text.endsWith('</run>')) throw new CerError('It is damaged: its <run> is missing.')
  const run = read(runSchema, 'run', parseXml(`${text.trimStart()}</trace>`).elements?.[0])
  const functions = new Set(run.functions.map(({ id }) => id))
  const stray = run.targets.find(({ id }) => !functions.has(id))
  if (stray) throw new CerError(`It is damaged: it does not list the function ${stray.id}.`)
  return run
}

/** Finds out from both ends of the file what would otherwise show only after minutes of reading. */
function checkEnds(file: string, size: number): void {
  const opening = /<trace\s[^>]*>/.exec(readChunk(file, 0).toString())?.[0]
  const attributes = opening === undefined ? undefined : parseXml(`${opening}</trace>`).attributes
  if (attributes?.generator !== generator)
    throw new CerError(size === 0 ? 'It is empty.' : 'It is not a trace of vitest-cer.')
  checkVersion(Number(attributes.version))
  if (!/<\/trace>\s*$/.test(readChunk(file, Math.max(0, size - 4096)).toString())) {
    throw new CerError('It is cut short: its XML does not end.')
  }
}

/** Opens a `trace.xml`. `onProgress` is told what share of the file has been read. */
export function readTrace(file: string, onProgress?: (share: number) => void): Trace {
  const reading = <Result>(work: () => Result): Result => explainFaults(`Cannot read ${file}`, work)
  const { size } = reading(() => fs.statSync(file))
  reading(() => checkEnds(file, size))
  const stretches = new Stretches(file)
  const run = reading(() => readRun(stretches.next('</run>', limits.xmlMegabytes)))
  const targets = new Set(run.targets.map(({ id }) => id))
  const functions = new Set(run.functions.map(({ id }) => id))
  let omissions: Omission[] | undefined

  function readExecution(element: Element): Execution {
    const execution = read(executionSchema, 'execution', element)
    const { target, caller, calls } = execution
    if (!targets.has(target) || [caller, ...calls].some(({ id }) => id !== undefined && !functions.has(id))) {
      throw new CerError(`It is damaged: a record of ${target} refers to a function that it does not list.`)
    }
    return execution
  }

  function readBatch(): Execution[] {
    const text = stretches.next('</execution>', limits.recordMegabytes)
    if (text.endsWith('</execution>')) return (parseXml(`<trace>${text}</trace>`).elements ?? []).map(readExecution)
    omissions = read(endSchema, 'end', parseXml(`<trace>${text}`).elements?.[0]).omissions
    return []
  }

  function* executions(): Generator<Execution> {
    while (!omissions) {
      yield* reading(readBatch)
      onProgress?.(stretches.position / size)
    }
  }

  return { run, executions: executions(), omissions: () => omissions ?? [] }
}
