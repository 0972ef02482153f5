import { removeFiles, writeFiles } from './output/folder.ts'
import type { Profile } from './profile/model.ts'
import { profileToJson, profileToXml } from './profile/serialize.ts'
import { type PageOptions, renderPages } from './render.ts'

export interface PublishOptions extends PageOptions {
  outDir: string
  /** Told how many pages are ready. */
  onProgress?: (pages: number) => void
}

/** Writes `profile.json`, `profile.xml`, the pages and the index, and clears away the pages of an earlier report. */
export function publish(profile: Profile, { outDir, sections, onProgress }: PublishOptions): void {
  function* files(): Generator<[name: string, text: string]> {
    yield ['profile.json', profileToJson(profile)]
    yield ['profile.xml', profileToXml(profile)]
    let pages = 0
    for (const page of renderPages(profile, { sections })) {
      yield page
      onProgress?.(++pages)
    }
  }
  const written = writeFiles(outDir, files())
  removeFiles(outDir, (name) => name.endsWith('.html') && !written.has(name))
}
