import { Hooks } from './hooks.ts'
import type { Module } from './module.ts'
import type { Edge, Site } from './site.ts'

/** For code that is no part of a running target: it marks the calls to targets, and counts nothing. */
export class Bystander extends Hooks {
  edge: Edge | undefined = undefined
  protected readonly module: Module

  constructor(module: Module) {
    super()
    this.module = module
  }

  before<Value>(value: Value, site: Site, fn: unknown, receiver?: unknown): Value {
    const edge = (this.edge = site.edgeTo(fn, receiver))
    edge.mark()
    return value
  }

  caught(error: unknown): void {
    this.threw(error)
  }
}

// A callback that outlives its execution still has all of its hooks, and here they do nothing.
for (const hook of ['after', 'at', 'setAside', 'proceed', 'leave', 'suspend', 'delegate', 'resume', 'wake']) {
  Object.defineProperty(Bystander.prototype, hook, { value: (value: unknown) => value })
}
