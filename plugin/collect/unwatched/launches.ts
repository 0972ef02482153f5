// Which of the project's files a test may run in another process, thread or page. Node tells nobody of a synchronous
// child or of a thread's file, and a test could notice a wrapper, so this reads the code that the run loaded.
import path from 'node:path'
import { addTo } from '../../../common/maps.ts'
import type { ImportGraph } from '../suite/import-graph.ts'
import { reachedFrom } from '../suite/import-graph.ts'
import { specifiersIn } from './written-imports.ts'
import type { WrittenImports } from './written-imports.ts'

/** These run any command. */
const SHELL_MODULE = /^(?:(?:node:)?child_process|execa|tinyexec|cross-spawn|nano-spawn|zx|shelljs|node-pty)$/
/** These run nothing but JavaScript. */
const THREAD_MODULE =
  /^(?:(?:node:)?cluster|piscina|tinypool|workerpool|threads|jest-worker|synckit)$|\?(?:shared)?worker/
const BROWSER_MODULE =
  /^(?:playwright|playwright-core|@playwright\/test|puppeteer|puppeteer-core|webdriverio|selenium-webdriver)$/
/** A queue's `new Worker('mail')` is no thread. */
const STARTS_THREAD = /\bnew\s+(?:\w+\.)?(?:Shared)?Worker\s*\(\s*(?!["'][\w:-]*["'])/
/** Node, a tool that starts it, or a script of the project's own. */
const RUNS_SCRIPT =
  /\b(?:fork|execaNode)[(`]|\bprocess\.(?:execPath|argv0|argv\[0\])|(?:["'`/]|&& )(?:node|npx|pnpm|yarn|bun|bunx|deno|tsx|ts-node|vite-node)["'` ]|\.sh["'` ]|["'`](?:\.{1,2}\/)*bin\/|\.bin\//
/** What these run is named in package.json. */
const RUNS_PACKAGE_SCRIPT = /[\w)]\.bin\b(?!["'`/])|\b(?:npm|pnpm|yarn|bun)["'`,[\s]+(?:run|start|test|exec)\b/
/** Such a child runs the text that it is given, or nothing. */
const RUNS_NO_FILE =
  /\b(?:node|execPath|npx|pnpm|yarn)["'`},[\s]+(?:--input-type=\w+["'`,\s]+)?(?:-[epv]|--eval|--print|--version)\b/g

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[^])*`/g
/** Vite loads what an import names, and a title or a comment loads nothing. Other strings are captured, to be kept. */
const IDLE_TEXT = new RegExp(
  String.raw`\/\/.*|\/\*[^]*?\*\/|\b(?:from|import|require|\w*[mM]ock|importActual|test|it|describe)\s*\(?\s*(?![^\n]{0,300}\?(?:shared)?worker)(?:${STRING.source})|(${STRING.source})`,
  'g',
)
const LONGEST_PATH = 300
const SCRIPT_NAME = /\.(?:[cm]?[jt]s|[jt]sx)$/

export interface Launch {
  /** The files that it may start from. Without them it may run any. */
  entries?: string[]
}

export class Launches {
  readonly #root: string
  readonly #written: WrittenImports
  readonly #importers: ImportGraph = new Map()

  constructor(root: string, written: WrittenImports, graph: ImportGraph) {
    this.#root = root
    this.#written = written
    for (const [file, imports] of graph) for (const imported of imports) addTo(this.#importers, imported, file)
  }

  /** What one loaded file may start. `git` and its like run no code of the project. */
  by(file: string): Launch | undefined {
    const text = this.#written.text(file)
    const specifiers = specifiersIn(text)
    if (specifiers.some((name) => BROWSER_MODULE.test(name))) return {}
    const startsThread = STARTS_THREAD.test(text) || specifiers.some((name) => THREAD_MODULE.test(name))
    const shell = specifiers.find((name) => SHELL_MODULE.test(name))
    if (!startsThread && (!shell || this.#isMockedFor(file, shell))) return undefined

    // A helper may get its command from the tests that use it.
    const near = [file, ...(this.#importers.get(file) ?? [])]
    const code = near.map((each) => this.#codeOf(each).replace(RUNS_NO_FILE, '')).join('\n')
    if (shell && RUNS_PACKAGE_SCRIPT.test(code)) return {}
    const runsScript = (startsThread && !/\beval:\s*true/.test(text)) || RUNS_SCRIPT.test(code)
    const users = reachedFrom([file], (each) => this.#importers.get(each))
    // A script's path may also be a constant that one of them imports.
    const suppliers = runsScript ? near.flatMap((each) => this.#written.of(each)) : []
    const namers = new Set([...users, ...suppliers])
    const entries = [...namers].flatMap((namer) => this.namedIn(namer, runsScript && near.includes(namer)))
    if (entries.length > 0) return { entries: [...new Set(entries)] }
    return runsScript ? {} : undefined
  }

  /** The scripts that a file's strings name, other than to import them. A path may be put together from `pieces`. */
  namedIn(file: string, pieces = false): string[] {
    const folder = path.resolve(this.#root, file, '..')
    const strings = (this.#codeOf(file).match(STRING) ?? []).map((quoted) => quoted.slice(1, -1))
    const words = strings.flatMap((text) => [text, ...text.split(/[\s"'`\\?]|\}\/?/)])
    return [...new Set(words)]
      .filter((word) => word.length < LONGEST_PATH && (SCRIPT_NAME.test(word) || (pieces && /\/[\w-]+$/.test(word))))
      .flatMap((word) => {
        const whole = [folder, this.#root].flatMap((base) => this.#written.at(path.join(base, word)))
        const isPiece = pieces && whole.length === 0 && SCRIPT_NAME.test(word)
        return isPiece ? this.#written.endingIn(word.replace(/^(?:\.*\/)+/, '')) : whole
      })
  }

  #codeOf(file: string): string {
    return this.#written.text(file).replace(IDLE_TEXT, '$1')
  }

  /** Whether every file that the run started from, and that leads to this one, mocks the module. */
  #isMockedFor(file: string, module: string): boolean {
    const mock = new RegExp(`\\bmock\\((?:import\\()?["'](?:node:)?${module.replace('node:', '')}["']`)
    const mocks = (each: string): boolean => {
      const text = this.#written.text(each)
      return mock.test(text) && !/\bimport(?:Actual|Original)\b|\bspy:\s*true/.test(text)
    }
    const unmocked = reachedFrom([file], (each) => (mocks(each) ? [] : this.#importers.get(each)))
    return [...unmocked].every((each) => mocks(each) || this.#importers.has(each)) && [...unmocked].some(mocks)
  }
}
