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
export class Runtime {
  readonly #modules = new SafeMap<string, Module>()
  readonly #byTable = new SafeMap<string, Module>()
  readonly #callees = new Callees((key, index) => this.#modules.get(key)?.target(index))
  #runningTests = 0

  constructor(surroundings: Host) {
    Object.assign(host, surroundings)
  }

  /** Called by an edited module when it first needs the recorder. */
  load(tableJson: string, importList: unknown): Module {
    return aside(() => {
      if (this.#modules.size === 0) {
        clock.calibrate()
        rehearse(this.#callees)
      }
      // A component asks again for each of its instances.
      return this.#byTable.obtain(tableJson, () => {
        const table = parseJson(tableJson) as ModuleTable
        return this.#modules.obtain(table.key, () => new Module(table, importList, this.#callees))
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

  endTest(): void {
    if (--this.#runningTests > 0) return
    settleTargets()
    state.test = undefined
  }

  snapshot(): ModuleRecording[] {
    settleTargets()
    return [...this.#modules.values()]
      .map((module) => module.snapshot())
      .filter(({ targets, edges }) => targets.length + edges.length > 0)
  }
}

function settleTargets(): void {
  const targets = state.targetsInTest
  state.targetsInTest = []
  for (let index = 0; index < targets.length; index++) targets[index].endTest()
}
