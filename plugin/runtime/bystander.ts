import { Hooks } from './hooks.ts'

/** For code that is no part of a running target: it marks the calls to targets, and counts nothing. */
export class Bystander extends Hooks {
  before<Value>(value: Value, index: number, fn: unknown, receiver?: unknown): Value {
    const site = this.sites[index]
    const edge = (this.edge = site.fn === fn ? site.edge : site.edgeTo(fn, receiver))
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
