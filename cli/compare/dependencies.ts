import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { topOf } from '../../plugin/changed/git.ts'

// Tools write to these, and the working tree must stay as it is.
const CACHES = /^\.(?:cache|tmp|vite.*|experimental-vitest.*)$/

function link(target: string, place: string): void {
  fs.mkdirSync(path.dirname(place), { recursive: true })
  // A junction needs no privilege on Windows, and is an ordinary link elsewhere.
  fs.symlinkSync(target, place, 'junction')
}

/**
 * Lends the working tree's installed packages to a copy. One link to all of node_modules would not do: the packages
 * of a workspace are links back into the working tree, and the base would run the head's code.
 */
export function linkDependencies(top: string, copy: string, packageFolders: string[]): void {
  function mirror(folder: string): void {
    for (const name of fs.readdirSync(path.join(top, folder))) {
      const [original, place] = [top, copy].map((tree) => path.join(tree, folder, name))
      if (CACHES.test(name) || !fs.existsSync(original) || fs.existsSync(place)) continue
      if (name.startsWith('@')) {
        mirror(path.join(folder, name))
        continue
      }
      if (name === '.bin') {
        // Its links and shims are relative, so copies of them lead to the copy's packages.
        fs.cpSync(original, place, { recursive: true, verbatimSymlinks: true })
        continue
      }
      const real = fs.realpathSync(original)
      const inTree = path.relative(top, real)
      const isOwn =
        !path.isAbsolute(inTree) && !inTree.split(path.sep).some((part) => part === '..' || part === 'node_modules')
      if (fs.statSync(real).isDirectory()) link(isOwn ? path.join(copy, inTree) : real, place)
    }
  }

  for (const folder of new Set(packageFolders)) {
    if (fs.existsSync(path.join(top, folder, 'node_modules'))) mirror(path.join(folder, 'node_modules'))
  }
  // Node also looks for packages in the folders above.
  for (let above = path.dirname(top); above !== path.dirname(above); above = path.dirname(above)) {
    if (fs.existsSync(path.join(above, 'node_modules')))
      return link(path.join(above, 'node_modules'), path.join(copy, '../node_modules'))
  }
}

function packageFoldersOf(root: string): string[] {
  return createRequire(path.join(root, 'package.json')).resolve.paths('vitest') ?? []
}

/** Where the links of a copy can lead. Vite wants forward slashes. */
export function lentFolders(root: string): string[] {
  return [topOf(root), ...packageFoldersOf(root)].map((folder) => folder.replaceAll(path.sep, '/'))
}

/** Both sides are recorded by the same Vitest and the same vitest-cer, which the base may not even have. */
export function linkRecorder(root: string, baseRoot: string): void {
  for (const name of ['vitest', 'vitest-cer']) {
    const installed = packageFoldersOf(root)
      .map((folder) => path.join(folder, name))
      .find((folder) => fs.existsSync(folder))
    if (!installed) continue
    const place = path.join(baseRoot, 'node_modules', name)
    fs.rmSync(place, { recursive: true, force: true })
    link(fs.realpathSync(installed), place)
  }
}
