import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { install, userEnvironment } from '../test/support/install.ts'

export interface Usage {
  /** Of the command and all its workers. */
  cpuMs: number
  wallMs: number
  /** Of its largest process. */
  peakMb: number
}

export const FIXTURES = path.join(import.meta.dirname, 'fixtures')

const PACKAGES = ['vitest@4', '@vitest/coverage-v8@4', '@vitest/coverage-istanbul@4', 'zod@4.6.7']

const created: string[] = []
process.on('exit', () => created.forEach((root) => fs.rmSync(root, { recursive: true, force: true })))

/** A throwaway project with the packed package and its peers installed. */
export class Workspace {
  readonly installed: string
  readonly root: string

  constructor(packages: string[] = PACKAGES) {
    this.installed = install(packages)
    this.root = fs.mkdtempSync(path.join(this.installed, 'bench-'))
    created.push(this.root)
  }

  path(name: string): string {
    return path.join(this.root, name)
  }

  read(name: string): string {
    return fs.readFileSync(this.path(name), 'utf8')
  }

  write(name: string, text: string): void {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true })
    fs.writeFileSync(this.path(name), text)
  }

  /** Writes a config, with the plugin if there are `options` for it. */
  configure(options?: object, rest: object = {}, name = 'vitest.config.mjs'): void {
    const plugin = options ? `import { cer } from 'vitest-cer'\n` : ''
    const plugins = options ? `cer(${JSON.stringify(options)})` : ''
    this.write(name, `${plugin}export default { plugins: [${plugins}], ...${JSON.stringify(rest)} }\n`)
  }

  vitest(args: string[], env: Record<string, string> = {}): Usage {
    return this.node([path.join(this.installed, 'node_modules/vitest/vitest.mjs'), 'run', ...args], env)
  }

  cli(args: string[]): Usage {
    return this.node([path.join(this.installed, 'node_modules/vitest-cer/dist/cli.js'), ...args])
  }

  node(args: string[], env: Record<string, string> = {}): Usage {
    const usageDir = fs.mkdtempSync(path.join(this.installed, 'usage-'))
    const probe = { USAGE_DIR: usageDir, NODE_OPTIONS: `--require ${JSON.stringify(path.join(FIXTURES, 'usage.cjs'))}` }
    const start = performance.now()
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: this.root,
      env: { ...userEnvironment(), ...probe, ...env },
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    })
    const wallMs = performance.now() - start
    const processes = fs
      .readdirSync(usageDir)
      .map((pid): Usage => JSON.parse(fs.readFileSync(path.join(usageDir, pid), 'utf8')))
    fs.rmSync(usageDir, { recursive: true })
    if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${(stdout + stderr).slice(-4000)}`)
    const cpuMs = processes.reduce((sum, usage) => sum + usage.cpuMs, 0)
    return { cpuMs, wallMs, peakMb: Math.max(...processes.map(({ peakMb }) => peakMb)) }
  }
}
