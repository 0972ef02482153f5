import { HOOKS } from './hooks.ts'
import { createObject } from '../../common/intrinsics.ts'
import { probeName } from '../protocol/table.ts'
import type { Probe } from '../protocol/table.ts'

export type Fields = Record<string, unknown>

/**
 * The hooks, and all that one edited function counts with, each part under a name of its own: `s7` is site 7.
 *
 * The engine takes what a known function returns, and a prototype's fields, for constants. So in optimised code a
 * counter has a fixed address, and nothing is looked up or checked on the way to it.
 */
export class Probes {
  /** The edited function keeps this, and calls it each time that it starts. */
  readonly link: () => Fields
  private current: Fields | undefined

  constructor(fill: (fields: Fields) => void) {
    const renew = (): Fields => (this.current = assemble(fill))
    this.link = () => this.current ?? renew()
    renew()
  }

  /** Has the fields filled again when they are next needed. */
  reset(): void {
    this.current = undefined
  }
}

function assemble(fill: (fields: Fields) => void): Fields {
  const fields = createObject<Fields>(HOOKS)
  fill(fields)
  const probes = createObject(fields)
  // With a field of its own it has a layout that no other object extends, which then needs no check.
  return (probes.self = probes)
}

export function nameEach(fields: Fields, kind: Probe, parts: unknown[]): void {
  for (let index = 0; index < parts.length; index++) fields[probeName(kind, index)] = parts[index]
}
