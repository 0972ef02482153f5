// A copy gets copies of the installed packages, and never links to them: package managers and generators write
// wherever a link leads.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'

const CACHES = /^\.(?:cache|tmp|vite.*|experimental-vitest.*)$/

/** Real folders of the user's, each with the folder that stands for it in a copy. The innermost comes first. */
export type Places = [original: string, copy: string][]

/** What stands for `file` in the copy, if anything does. */
export function placeOf(file: string, places: Places): string | undefined {
  const found = places.find(([original]) => file === original || file.startsWith(original + path.sep))
  return found && found[1] + file.slice(found[0].length)
}

/** Makes `place` lead where the link `original` does, or to what stands for that in the copy. */
export function copyLink(original: string, place: string, places: Places): void {
  const exists = fs.existsSync(original)
  const target = exists
    ? fs.realpathSync.native(original)
    : path.resolve(path.dirname(original), fs.readlinkSync(original))
  fs.rmSync(place, { force: true })
  // A junction needs no privilege on Windows, and is an ordinary link elsewhere.
  fs.symlinkSync(placeOf(target, places) ?? target, place, exists && fs.statSync(target).isFile() ? 'file' : 'junction')
}

function copyFolder(original: string, copy: string, places: Places): void {
  fs.mkdirSync(copy, { recursive: true })
  for (const entry of fs.readdirSync(original, { withFileTypes: true })) {
    if (path.basename(copy) === 'node_modules' && CACHES.test(entry.name)) continue
    const [from, to] = [original, copy].map((folder) => path.join(folder, entry.name))
    if (entry.isSymbolicLink()) copyLink(from, to, places)
    else if (entry.isDirectory()) copyFolder(from, to, places)
    else if (entry.isFile()) fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE)
  }
}

/** The folders above `top` in which Node would find packages too, the nearest first. */
function foldersAbove(top: string): string[] {
  const above = path.dirname(top)
  if (above === top) return []
  return [...(fs.existsSync(path.join(above, 'node_modules')) ? [above] : []), ...foldersAbove(above)]
}

/** Where to put a copy of `top` inside `folder`. It keeps its whole path, so that there is room for what lies above. */
export function copyPlace(top: string, folder: string): string {
  return path.join(folder, path.relative(path.parse(top).root, top))
}

/** Copies what the manifests in a copy name by a relative path outside it, such as `file:../x.tgz`. */
export function copyLocalDependencies(top: string, copy: string, packageFolders: string[]): void {
  for (const folder of packageFolders) {
    const manifest = path.join(copy, folder, 'package.json')
    const text = fs.existsSync(manifest) ? fs.readFileSync(manifest, 'utf8') : ''
    for (const [, written] of text.matchAll(/"(?:file:|link:|portal:)?(\.\.\/[^"]*)"/g)) {
      const original = path.resolve(top, folder, written)
      const place = path.join(copy, path.relative(top, original))
      if (placeOf(original, [[top, copy]]) || !fs.existsSync(original) || fs.existsSync(place)) continue
      fs.mkdirSync(path.dirname(place), { recursive: true })
      if (fs.statSync(original).isFile()) fs.copyFileSync(original, place)
      else if (fs.existsSync(path.join(original, 'package.json')))
        copyFolder(original, place, [
          [original, place],
          [top, copy],
        ])
    }
  }
}

/**
 * Copies the installed packages of `packageFolders`, and those above `top`. The packages of a workspace are links
 * into the working tree, and become links into the copy, so that the base runs its own code.
 */
export function copyDependencies(top: string, copy: string, packageFolders: string[]): Places {
  const installed: Places = [...new Set(packageFolders), ...foldersAbove(top).map((above) => path.relative(top, above))]
    .map((folder) => path.join(folder, 'node_modules'))
    .filter((folder) => fs.existsSync(path.join(top, folder)))
    .map((folder) => [fs.realpathSync.native(path.join(top, folder)), path.join(copy, folder)])
  const places: Places = [...installed, [top, copy]]
  for (const [original, place] of installed) {
    // Git can hold a link of this name.
    if (fs.lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) fs.rmSync(place)
    copyFolder(original, place, places)
  }
  return places
}

/** The folder of a package as the code in `root` would find it. */
export function installedPackage(root: string, name: string): string | undefined {
  const folders = createRequire(path.join(root, 'package.json')).resolve.paths(name) ?? []
  const found = folders.map((folder) => path.join(folder, name)).find((folder) => fs.existsSync(folder))
  return found && fs.realpathSync.native(found)
}

/** Both sides are recorded by the same Vitest and the same vitest-cer, which the base may not even have. */
export function linkRecorder(root: string, baseRoot: string, copied: Places): void {
  for (const name of ['vitest', 'vitest-cer']) {
    const installed = installedPackage(root, name)
    if (!installed) continue
    const place = path.join(baseRoot, 'node_modules', name)
    fs.rmSync(place, { recursive: true, force: true })
    fs.mkdirSync(path.dirname(place), { recursive: true })
    fs.symlinkSync(placeOf(installed, copied) ?? installed, place, 'junction')
  }
}
