import { createObject } from './intrinsics.ts'
import type { Probe } from './table.ts'
import { probeName } from './table.ts'

/**
 * All that one edited function counts with, each part under a name of its own: `probes.s7` is site 7.
 *
 * The engine takes what a known function returns, and a prototype's fields, for constants. So in optimised code a
 * counter has a fixed address, and nothing is looked up or checked on the way to it.
 */
export class Probes {
  /** The edited function keeps this, and calls it each time that it starts. */
  readonly link: () => object
  private current: object | undefined

  constructor(gather: () => object) {
    const renew = (): object => (this.current = seal(gather()))
    this.link = () => this.current ?? renew()
    renew()
  }

  /** Has the parts gathered again when they are next needed. */
  reset(): void {
    this.current = undefined
  }
}

/** A field of its own gives the object a layout that nothing else shares or extends, which then needs no check. */
function seal(fields: object): object {
  const probes = createObject<{ self?: object }>(fields)
  return (probes.self = probes)
}

export function nameEach(fields: Record<string, unknown>, kind: Probe, parts: unknown[], first = 0): void {
  for (let index = 0; index < parts.length; index++) fields[probeName(kind, first + index)] = parts[index]
}
