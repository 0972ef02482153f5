import type { ModuleHooks, PlainCopy, RuntimeHooks } from '../protocol/hooks.ts'
import { PlainText } from './plain-text.ts'
import { Callees } from './calls/callees.ts'
import { aside, clock } from './timing/clock.ts'
import { host } from './host.ts'
import type { Host } from './host.ts'
import { parseJson, SafeMap } from '../../common/intrinsics.ts'
import { Module } from './module.ts'
import type { ModuleRecording } from '../protocol/recording.ts'
import { rehearse } from './rehearsal.ts'
import { CONCURRENT, state } from './state.ts'
import type { ModuleTable } from '../protocol/table.ts'
import { Tracer } from './executions/tracer.ts'

export type { Host } from './host.ts'

/** Counts inside the test process. There is one for each global scope. */
export class Runtime implements RuntimeHooks {
  readonly #modules = new SafeMap<string, Module>()
  readonly #byTable = new SafeMap<string, Module>()
  readonly #plainText = new PlainText()
  readonly #callees = new Callees((key, label) => this.#modules.get(key)?.labelledTarget(label))
  #runningTests = 0

  constructor(surroundings: Host) {
    Object.assign(host, surroundings)
    this.#plainText.answerToString()
  }

  register(key: string, plainCopy: PlainCopy): void {
    this.#plainText.register(key, plainCopy)
  }

  load(tableJson: string, plainCopy: PlainCopy): ModuleHooks {
    return aside(() => {
      if (this.#modules.size === 0) {
        clock.calibrate()
        rehearse(this.#callees)
      }
      // A module that is loaded again asks again.
      return this.#byTable.obtain(tableJson, () => {
        const table = parseJson(tableJson) as ModuleTable
        return this.#modules.obtain(table.key, () => new Module(table, plainCopy, this.#callees))
      })
    })
  }

  /** Without isolation, modules outlive the test file that loaded them. */
  startFile(writeTrace?: (text: string) => boolean): void {
    settleTargets()
    state.tracer = writeTrace && new Tracer(writeTrace)
    state.test = undefined
    this.#runningTests = 0
    for (const module of this.#modules.values()) module.reset()
  }

  startTest(id: string, concurrent: boolean): void {
    if (this.#runningTests++ === 0) settleTargets()
    state.test = concurrent || this.#runningTests > 1 ? CONCURRENT : id
  }

  /** Has the next call of each target ask the host which test it belongs to. */
  doubtTest(): void {
    if (state.test === CONCURRENT) return
    state.test = CONCURRENT
    for (let index = 0; index < state.targetsInTest.length; index++) state.targetsInTest[index].doubtTest()
  }

  endTest(): void {
    if (--this.#runningTests > 0) return
    settleTargets()
    state.test = undefined
  }

  snapshot(): ModuleRecording[] {
    settleTargets()
    return [...this.#modules.values()]
      .map((module) => module.snapshot())
      .filter(({ counts, targets, connections }) => counts.length + targets.length + connections.length > 0)
  }
}

function settleTargets(): void {
  const targets = state.targetsInTest
  state.targetsInTest = []
  for (let index = 0; index < targets.length; index++) targets[index].endTest()
}
