/** @typedef {{ name: string, version: string, license: string, dev: boolean, needs: number }} Package */
/** @typedef {{ name: string, packages: Package[], licenses: [string, Package[]][], repeated: [string, Package[]][] }} Project */

/**
 * @param {string} lockfile The text of a package-lock.json, version 2 or later.
 * @returns {Project}
 */
export function readProject(lockfile) {
  const { name, packages: entries } = JSON.parse(lockfile)
  const packages = Object.entries(entries)
    .filter(([path, entry]) => path.includes('node_modules/') && !entry.link)
    .map(([path, entry]) => ({
      name: path.split('node_modules/').at(-1),
      version: entry.version,
      license: entry.license ?? 'no stated license',
      dev: entry.dev === true,
      needs: Object.keys(entry.dependencies ?? {}).length,
    }))
  return {
    name,
    packages,
    licenses: groups(packages, 'license'),
    repeated: groups(packages, 'name').filter(([, copies]) => copies.length > 1),
  }
}

/**
 * The largest group comes first.
 * @param {Package[]} packages
 * @param {'name' | 'license'} key
 * @returns {[string, Package[]][]}
 */
function groups(packages, key) {
  const byKey = new Map()
  for (const entry of packages) byKey.set(entry[key], [...(byKey.get(entry[key]) ?? []), entry])
  return [...byKey].sort(([, a], [, b]) => b.length - a.length)
}
