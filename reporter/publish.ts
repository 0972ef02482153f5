import { isCerError } from '../common/error.ts'
import { type OutputFile, removeFiles, writeFiles } from './output/folder.ts'
import type { Profile } from './profile/model.ts'
import { profileToJson, profileToXml } from './profile/serialize.ts'
import { type PageOptions, renderPages } from './render.ts'

export interface PublishOptions extends PageOptions {
  outDir: string
  /** The text of `trace.xml`. `false` removes that of an earlier run. */
  trace?: Iterable<string> | false
  /** Told how many pages are ready. */
  onProgress?: (pages: number) => void
}

/** Writes `profile.json`, `profile.xml`, the pages and the index, and clears away the pages of an earlier report. */
export function publish(profile: Profile, { outDir, sections, trace, onProgress }: PublishOptions): void {
  function* files(): Generator<OutputFile> {
    yield ['profile.json', profileToJson(profile)]
    yield ['profile.xml', profileToXml(profile)]
    let pages = 0
    for (const page of renderPages(profile, { sections })) {
      yield page
      onProgress?.(++pages)
    }
    if (trace) yield ['trace.xml', trace]
  }
  const written = writeFiles(outDir, files())
  removeFiles(outDir, (name) => (name === 'trace.xml' ? trace === false : name.endsWith('.html') && !written.has(name)))
}

/** Clears an earlier report away. Other files in the folder stay. */
export function withdraw(outDir: string): void {
  try {
    removeFiles(outDir, (name) => /^(?:profile\.json|profile\.xml|trace\.xml|.*\.html)$/.test(name))
  } catch (error) {
    // There is no folder yet, or `publish` will tell what is wrong with it.
    if (!isCerError(error)) throw error
  }
}
