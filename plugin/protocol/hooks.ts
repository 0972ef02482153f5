// All that edited code may call, read or write. The emitter writes its code through these types and the runtime
// implements them, so a hook that is renamed or has its parameters reordered on one side alone does not compile.
// A hook that stands inside an expression of the user's returns the value that it is given.

declare const ROLE: unique symbol

/** Keeps apart things of one JavaScript type, so that one cannot be passed in the place of another. */
type Role<Name extends string> = { readonly [ROLE]: Name }

/** Any value of the user's. */
export type Value = Role<'value'>
/** What a call expression calls. It need not be a function. */
export type Callee = Role<'callee'>
export type Receiver = Role<'receiver'>
/** An index into a module's `counts`. */
export type Counter = number & Role<'counter'>
export type Trips = number & Role<'trips'>
/** Past 2^30, a path's number is written as its parts, joined by commas. */
export type PathKey = (number | string) & Role<'path'>

/** The number of bits in one part of a path's number, so that the engine keeps each a small integer. */
export const PATH_PART_BITS = 30n

/** The outcomes that a tested value is told apart by, as bits. Each that holds moves on to the next counter. */
export type Distinctions = number & Role<'distinctions'>
export const FALSY = 1
export const NULLISH = 2

/** The global through which an edited module reaches the runtime. */
export const RUNTIME_GLOBAL = '__vitest_cer__'

/** Is never called. Its text is the module's unedited code: see labels.ts. */
export type PlainCopy = () => unknown

export interface RuntimeHooks {
  /** As the module starts. */
  register(key: string, plainCopy: PlainCopy): void
  /** When one of its edited bodies first runs. `table` is a `ModuleTable` as JSON. */
  load(table: string, plainCopy: PlainCopy): ModuleHooks
}

export interface ModuleHooks {
  /** The body keeps the result, and calls it each time that it starts. */
  link(body: number): () => Probes
}

/** All that one edited body counts with. Those of a target are there only in a target and its callbacks. */
export interface Probes extends ExpressionHooks, ObserverHooks {
  counts: Float64Array
  counters: CounterHooks
  /** What all modules add to. */
  totals: { work: number }
  messages: MessageHooks
  target: TargetHooks
  exits: ExitHooks
  paths: PathHooks
  pace: CallbackPace
  [site: `s${number}`]: SiteHooks
  [headerSite: `h${number}`]: HeaderSiteHooks
  [variable: `v${number}`]: VariableHooks
  [relation: `r${number}`]: RelationHooks
}

export interface ExpressionHooks {
  /** It is native, and so adds no frame to a stack trace. */
  call(fn: Callee, receiver: Receiver, args?: Value): Value
  /** Makes room for an assignment of ours, or keeps the engine from naming a function after one. */
  pass<Given>(value: Given, ignored?: unknown): Given
  /** Wraps a call. */
  after(value: Value, stopwatch?: StopwatchHooks): Value
  /** Wraps a last argument that is spread. */
  spread(value: Value, connection: ConnectionHandle): Value
  /** Carries the short circuit of `?.` past the calls that are rewritten after it. */
  when(value: Receiver | Callee): ((value: Value) => Value) | undefined
  /** What `super(…)` calls. An anonymous class cannot be passed. */
  parentOf(derived?: Value): Callee
  /** Gives a function back the name that it was declared with. */
  named(fn: Value, name: string): Value
  /** Starts an execution of a function that is no target, for its callbacks to ask. */
  lifetime(): Lifetime
}

export interface CounterHooks {
  decide(value: Value, first: Counter, distinctions: Distinctions): Value
  /** `trips` counts the trips, and the counter after it keeps the most in one run of the loop. */
  trip(trips: Counter, soFar: Trips): void
}

export interface MessageHooks {
  /** An exception leaves edited code, or reaches a `catch` in it. */
  threw(error: Value, pending: Pending): void
}

/** Only the few executions that are timed have one. */
export interface StopwatchHooks {
  /** A callback ends. */
  leave(): void
}

/** One site together with one callee. */
export interface ConnectionHandle {
  readonly calls: number
}

export interface MarkHandle {
  readonly fresh: number
}

export interface CallbackPace {
  isDue(): boolean
}

/** The call, `await`, `yield` or `throw` that is under way. Between them it is the stopwatch, so one test finds both. */
export type Pending = ConnectionHandle | StopwatchHooks | undefined

/** Tells callbacks whether the execution that made them is still under way. */
export interface Lifetime {
  open: boolean
}

export interface SiteHooks {
  /** Is pending during an `await`, a `yield` or a `throw`. */
  readonly idle: ConnectionHandle
  /** Counts a call, once all that is left of it is to make it. */
  before(stopwatch: StopwatchHooks | undefined, fn: Callee, receiver?: Receiver): ConnectionHandle
  /** Only tells a target where its next call comes from. */
  mark(fn: Callee, receiver?: Receiver): ConnectionHandle
  /** This site, or once the lifetime has ended, the one that counts late calls in its place. */
  within(lifetime: Lifetime): this
}

/** A call in a header, which can have neither variables nor a `catch`. So the site holds what a body would. */
export interface HeaderSiteHooks {
  within(lifetime: Lifetime): this
  /** Returns the callee, or a function that throws what the engine would if that cannot be called. */
  hold(receiver: Receiver | undefined, fn: Callee): Callee
  held(ignored: undefined): Receiver
  /** As `before`. */
  go(): ConnectionHandle
  done(value: Value): Value
}

export interface TargetHooks {
  /** Of the innermost execution on the stack, or -1. Edited code puts it back, since a call could overflow the stack. */
  depth: number
  enter(): StopwatchHooks | undefined
  /** For an async function or a generator. */
  enterResumable(): ResumableHooks
  callbacks(stopwatch: StopwatchHooks | undefined): CallbackHooks
  /** The closer look at values, from the variable with the index `first` on. */
  inspect(stopwatch: StopwatchHooks | undefined, first: number, values: Value[]): void
  /** Returns the mark of the call that is under way, which a call from the header must not take. */
  enterHeader(): MarkHandle | undefined
  leaveHeader(mark: MarkHandle | undefined, value: Value): Value
  /** Comes first in a body whose header makes calls. */
  afterHeader(): void
}

export interface CallbackHooks extends Lifetime {
  enter(pace: CallbackPace): StopwatchHooks | undefined
  enterResumable(pace: CallbackPace): SuspensionHooks & StopwatchHooks
}

export interface SuspensionHooks {
  readonly stopwatch: StopwatchHooks | undefined
  readonly suspended: boolean
  /** The target's depth when this last went on the stack. */
  readonly outerDepth: number
  /** Wraps the operand of an `await` or `yield`. */
  suspend(value: Value | undefined, pending?: ConnectionHandle): Value | undefined
  /** Wraps the operand of a `yield*` or `for await`, and ends each trip of the latter. */
  delegate(value?: Value, pending?: ConnectionHandle): Value | undefined
  /** Wraps an `await` or `yield`. */
  resume(value: Value | undefined, ignored?: Pending): Value | undefined
  /** Puts the body back on the stack, if it has left. */
  wake(): void
  /** For `using`: their disposal comes just before and just after that of an `await using`. */
  suspender(): Value
  waker(): Value
}

export interface ResumableHooks extends SuspensionHooks {
  exit(path: PathKey, pending: Pending, failed: boolean): void
}

export interface ExitHooks {
  /** Executions that threw and are not yet counted. Edited code adds to it, since a call could overflow the stack. */
  failures: number
  threw(error: Value, pending: Pending): void
  /** An exception reaches a `catch`. Returns whether it came by a way that the path graph has no edge for. */
  caught(pending: Pending): boolean
  /** Comes once the target has its outer depth back. */
  add(path: PathKey, pending: Pending, failed: boolean, stopwatch: StopwatchHooks | undefined): void
}

export interface PathHooks {
  complete(path: PathKey): void
}

export interface VariableHooks {
  see(value: Value): void
}

export type LeftValue = Role<'left'>

export interface RelationHooks {
  see(left: LeftValue, right: Value): void
}

/** Only a run that observes single executions has these emitted. */
export interface ObserverHooks {
  /** Starts an observed body. `scheduler` is the execution that gave this function to a timer. */
  observe(receiver: Value, args: Value[], scheduler?: ExecutionHooks): ExecutionHooks
}

/** What an observed body keeps for one execution. In an async function or a generator it takes the suspensions too. */
export interface ExecutionHooks extends SuspendingHooks {
  /** Edited code sets these two itself, since a call could overflow the stack. */
  threw: boolean
  value: unknown
  /** Where a body that also counts has its suspensions passed on to. */
  counted: SuspendingHooks | undefined
  visit(value: Value, point: number): Value
  /** Wraps the operand of a `return`. */
  returns(value: Value): Value
  /** Wraps the operand of a `yield`. */
  yields(value: Value): Value
  exit(): void
}

export type SuspendingHooks = Pick<SuspensionHooks, 'suspend' | 'delegate' | 'resume' | 'wake' | 'suspender' | 'waker'>
