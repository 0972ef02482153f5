import type { Callee, HeaderSiteHooks, Probes, Receiver, TargetHooks, Value } from './hooks.ts'

/**
 * Stands in for `link` where a module runs without the runtime, as in a web worker. With these probes edited code does
 * what the original did, and no more. Each edited module holds this function's text, so it may use nothing outside it.
 */
export function inertLink(): () => Probes {
  let held: Receiver | undefined
  // oxlint-disable-next-line typescript/unbound-method
  const { call } = globalThis.Function.prototype
  const hooks: Partial<Probes & HeaderSiteHooks & TargetHooks> = {
    call: call.bind(call) as Probes['call'],
    when: (value) => (value === undefined || value === null ? undefined : (given) => given),
    named: (fn, value) => globalThis.Object.defineProperty(fn, 'name', { value }),
    hold: (receiver, fn): Callee => ((held = receiver), fn),
    held: () => held!,
    observe: () => probes as ReturnType<Probes['observe']>,
    leaveHeader: (_, value): Value => value,
  }
  // Any other member is the probes themselves, which return their first argument.
  const probes: unknown = new globalThis.Proxy((...args: unknown[]) => (args.length > 0 ? args[0] : probes), {
    get: (_, key) => hooks[key as keyof typeof hooks] ?? probes,
  })
  return () => probes as Probes
}
