import { type ChildProcess, fork } from 'node:child_process'
import { createRequire } from 'node:module'
import path from 'node:path'
import { CerError } from '../../common/error.ts'
import { installedPackage } from './dependencies.ts'
import type { Answer, Order, Refusal, Start, Survey } from './side/messages.ts'

/** Where a run takes place: in the working tree, or in a copy. */
export interface Ground {
  cwd: string
  env: NodeJS.ProcessEnv
  /** For a copy: its top folder, and the one that it stands for. */
  moved?: [from: string, to: string]
  /** For a copy: the folder that holds it and its packages. */
  scratch?: string
}

const children = new Set<ChildProcess>()
process.prependListener('exit', () => children.forEach((child) => child.kill()))

/** One run of Vitest. Its process starts at once, and waits to be told what to do. */
export class SideProcess {
  /** What Vitest has printed. */
  output = ''
  readonly #ground: Ground
  readonly #child: ChildProcess
  readonly #closed: Promise<undefined>
  readonly #replies: unknown[] = []
  #isStarted = false

  constructor(ground: Ground) {
    const { cwd, env, moved } = (this.#ground = ground)
    // A config in a copy loads the copy's plugin, and the command must load the same one.
    const ofCopy = moved && installedPackage(cwd, 'vitest-cer')
    const script = createRequire(ofCopy ? path.join(ofCopy, 'package.json') : import.meta.url).resolve('#compare-side')
    const child = (this.#child = fork(script, {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      serialization: 'advanced',
    }))
    children.add(child)
    for (const stream of [child.stdout!, child.stderr!])
      stream.setEncoding('utf8').on('data', (text) => (this.output += text))
    child.on('message', (reply) => this.#replies.push(reply))
    // A server that a test left running would keep the streams open.
    this.#closed = new Promise((resolve) => child.on('exit', () => setImmediate(resolve, undefined)))
  }

  survey(start: Start): Promise<Survey> {
    this.#start(start)
    return this.#reply()
  }

  /** Also waits for the process to end, since the next run may need its ports. */
  async run(start: Start, order: Order): Promise<Answer> {
    this.#start(start)
    this.#send({ ...order, outcomes: order.outcomes && { ...order.outcomes, moved: this.#ground.moved } })
    const answer = await this.#reply<Answer>()
    await this.#closed
    this.end()
    return answer
  }

  end(): void {
    this.#child.kill()
    this.#child.stdout!.destroy()
    this.#child.stderr!.destroy()
    children.delete(this.#child)
  }

  #start(start: Start): void {
    if (!this.#isStarted) this.#send({ ...start, readable: this.#ground.scratch?.replaceAll(path.sep, '/') })
    this.#isStarted = true
  }

  /** If the process has ended, `#reply` says so. */
  #send(message: Start | Order): void {
    this.#child.send(message, () => {})
  }

  async #reply<Reply extends object>(): Promise<Reply> {
    if (this.#replies.length === 0) {
      await Promise.race([new Promise((resolve) => this.#child.once('message', resolve)), this.#closed])
    }
    const reply = this.#replies.shift() as Reply | Refusal | undefined
    if (reply && !('refusal' in reply)) return reply
    const isCopy = this.#ground.moved !== undefined
    if (reply) throw new CerError(isCopy ? `In the base: ${reply.refusal}` : reply.refusal)
    process.stderr.write(this.output)
    throw new CerError(`Vitest could not run${isCopy ? ' in the copy of the base' : ''}. Its output is above.`)
  }
}

/** Ends those that were started ahead and not needed. */
export function endSideProcesses(): void {
  for (const child of children) child.kill()
}
