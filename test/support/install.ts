import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { globSync } from 'tinyglobby'

export const REPOSITORY = path.resolve(import.meta.dirname, '../..')

const digest = (...parts) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash('sha256'))
    .digest('hex')
    .slice(0, 12)
const HOME = path.join(fs.realpathSync(os.tmpdir()), `vitest-cer-tests-${digest(REPOSITORY)}`)

/** The environment of a user's shell: without what our own Vitest run and npm have set. */
export function userEnvironment(node = process.execPath) {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(VITEST|npm_(?!config)|GITHUB_|NODE_ENV$|TEST$|FORCE_TTY$)/.test(name),
  )
  return { ...Object.fromEntries(kept), NO_COLOR: '1', PATH: path.dirname(node) + path.delimiter + process.env.PATH }
}

export function npm(cwd, args, node?) {
  return execFileSync('npm', args, { cwd, env: userEnvironment(node), encoding: 'utf8', stdio: 'pipe' })
}

/** Test files run side by side, and only one may install. */
function exclusively(folder, work) {
  const lock = `${folder}.lock`
  for (;;) {
    try {
      fs.writeFileSync(lock, String(process.pid), { flag: 'wx' })
      break
    } catch {
      if (Date.now() - (fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > 240_000)
        fs.rmSync(lock, { force: true })
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100)
    }
  }
  try {
    return work()
  } finally {
    fs.rmSync(lock, { force: true })
  }
}

/** The package as it is built now, packed. */
export function tarball() {
  const files = globSync(['package.json', 'dist/**/*.{js,json}', 'templates/**'], {
    cwd: REPOSITORY,
    absolute: true,
  }).sort()
  const folder = path.join(HOME, `pack-${digest(...files.map((file) => fs.readFileSync(file)))}`)
  fs.mkdirSync(folder, { recursive: true })
  return exclusively(folder, () => {
    if (fs.readdirSync(folder).length === 0) npm(REPOSITORY, ['pack', '--ignore-scripts', '--pack-destination', folder])
    return path.join(folder, fs.readdirSync(folder)[0])
  })
}

/** A folder whose node_modules holds the packed package and `packages`. It is kept, so later runs start at once. */
export function install(packages, node = process.execPath) {
  const packed = tarball()
  const folder = path.join(HOME, `install-${digest(packages.join(), node)}`)
  const stamp = path.join(folder, 'installed.txt')
  fs.mkdirSync(folder, { recursive: true })
  return exclusively(folder, () => {
    if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === packed) return folder
    fs.writeFileSync(path.join(folder, 'package.json'), '{ "private": true, "type": "module" }')
    // npm alone would already refuse the old Vitests with which some tests try us.
    const force = /^vitest@(?:3|4\.0)/.test(packages[0]) ? ['--legacy-peer-deps'] : []
    npm(folder, ['install', '--no-audit', '--no-fund', '--prefer-offline', ...force, packed, ...packages], node)
    fs.writeFileSync(stamp, packed)
    return folder
  })
}
