import { createObject } from '../../common/intrinsics.ts'
import type { Probes } from '../protocol/hooks.ts'
import { HOOKS } from './hooks.ts'

export type Fill = (fields: Partial<Probes>) => void

/**
 * Holds the probes of one edited body.
 *
 * The engine takes what a known function returns, and a prototype's fields, for constants. So in optimised code a
 * counter has a fixed address, and nothing is looked up or checked on the way to it.
 */
export class ProbeHolder {
  readonly link: () => Probes
  private current: Probes | undefined

  constructor(fill: Fill) {
    const renew = (): Probes => (this.current = assemble(fill))
    this.link = () => this.current ?? renew()
    renew()
  }

  /** Has the fields filled again when they are next needed. */
  reset(): void {
    this.current = undefined
  }
}

function assemble(fill: Fill): Probes {
  const fields = createObject(HOOKS as Probes)
  fill(fields)
  return createObject(fields)
}
