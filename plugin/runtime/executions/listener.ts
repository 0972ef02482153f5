// The observer tells one listener of every execution of the observed functions, in order, and never samples.
// Explanations, traces and the outcomes of a comparison are three listeners. To add one, implement `Listener` and give
// it to `startObserving` of worker/observing.ts in a setup file of its own. `Run.observes` has the hooks emitted.
//
// - `enter` gives a note: whatever the listener wants to remember of that execution. It gets the note back with each
//   later event, and as the `parent` of the executions that this one leads to. The observer drops it at `exit`.
// - Values are the program's own, and go on changing. Read them at once, and only through `ValueReader`, which runs no
//   code of the user's. To see the state in which a call left its arguments and `this`, keep them in the note.
// - A listener runs amid the user's code, so it uses only the built-ins of common/intrinsics.ts.
// - An execution that never ends has no `exit`. `unfinishedNotes` gives the notes of those.
import type { ObservedFunction } from '../../protocol/observing.ts'

export interface Listener<Note> {
  /**
   * The body starts, which for a generator is at its first `next`.
   * `args` has one value for each of `fn.parameters`, with defaults filled in. A pattern's is a new object or array of
   * what the pattern bound. `receiver` is `this`, and undefined in an arrow function and a constructor.
   * `parent` is the execution that led to this one: the nearest on the stack, or else the one that awaited, called
   * `then` or set the timer. It may have ended.
   */
  enter(fn: ObservedFunction, receiver: unknown, args: unknown[], parent: Note | undefined): Note

  /**
   * It returned or threw `value`. A constructor returns its object. If it returned a native promise, this waits until
   * the promise has settled, and a rejection counts as thrown. A browser cannot wait, and gives the promise itself.
   */
  exit?(note: Note, threw: boolean, value: unknown): void

  yielded?(note: Note, value: unknown): void

  /** It passed `fn.points[point]`. */
  visit?(note: Note, point: number, value: unknown): void
}
