// Writes calls to the runtime's hooks. Each piece of text carries the type of the value that it will have when it runs,
// so the type checker holds it against protocol/hooks.ts.
import type { Value } from '../../protocol/hooks.ts'

declare const TYPE: unique symbol

export type Code<Type> = string & { readonly [TYPE]: Type }

/** An argument that may be `undefined` may also be left out. */
type Argument<Type> = Code<Type> | (undefined extends Type ? undefined : never)
type Arguments<Hook> = Hook extends (...args: infer All) => unknown
  ? { [Index in keyof All]: Argument<All[Index]> }
  : never
type Result<Hook> = Hook extends (...args: never[]) => infer Returned ? Returned : never

/** Text that we vouch for. It must name no hook. */
export function code<Type>(text: string): Code<Type> {
  return text as Code<Type>
}

export function literal<Type extends number | string | boolean>(value: Type): Code<Type> {
  return code(JSON.stringify(value))
}

export function member<Holder, Key extends keyof Holder & string>(holder: Code<Holder>, key: Key): Code<Holder[Key]> {
  return code(`${holder}.${key}`)
}

export function call<Holder, Key extends keyof Holder & string>(
  holder: Code<Holder>,
  hook: Key,
  ...args: Arguments<Holder[Key]>
): Code<Result<Holder[Key]>> {
  const given = (args as unknown[]).slice(0, (args as unknown[]).findLastIndex((each) => each !== undefined) + 1)
  return code(`${holder}.${hook}(${given.map((each) => (each ?? 'void 0') as string).join(', ')})`)
}

export function assign<Type>(variable: Code<Type>, value: Code<NoInfer<Type>>): Code<Type> {
  return code(`${variable} = ${value}`)
}

/** Does some things of ours, and then gives a value. */
export function sequence<Type>(first: (string | undefined)[], value: Code<Type>): Code<Type> {
  return code(`(${[...first.filter(Boolean), value].join(', ')})`)
}

const HOLE_TEXT = '\0hole\0'

/** Stands where the user's own code stays. */
export function hole<Type = Value>(): Code<Type> {
  return code(HOLE_TEXT)
}

/** The text before, between and after the holes. */
export function aroundHoles(text: string): string[] {
  return text.split(HOLE_TEXT)
}
