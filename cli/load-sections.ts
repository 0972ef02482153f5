import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { areSections } from '../plugin/options.ts'
import { CerError } from '../common/error.ts'
import type { TargetSection } from '../reporter/render.ts'

/** A profile holds data only, so a user's sections come from a module, as they do in the config. */
export async function loadSections(file: string): Promise<TargetSection[]> {
  const { default: sections } = await import(pathToFileURL(path.resolve(file)).href).catch((error: Error) => {
    throw new CerError(`Cannot load the sections in ${file}. ${error.message}`)
  })
  if (areSections(sections)) return sections
  throw new CerError(`The default export of ${file} must be a list of sections, made with \`section\`.`)
}
