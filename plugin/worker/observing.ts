// For a listener's own setup file, which runs after setup.ts and is bundled apart from it. The recorder stops the
// listener when the test file ends.
import { RUNTIME_GLOBAL } from '../protocol/hooks.ts'
import type { Listener } from '../runtime/executions/listener.ts'
import { ValueReader } from '../runtime/executions/value-reader.ts'
import { node } from './node.ts'
import type { Recorder } from './recorder.ts'

const recorder = Reflect.get(globalThis, RUNTIME_GLOBAL) as Recorder

export const valueReader = new ValueReader(node?.types, node && process.getBuiltinModule('node:url').URL)

export const startObserving = <Note>(listener: Listener<Note>): void => recorder.observe(listener)

export const unfinishedNotes = <Note>(listener: Listener<Note>): Note[] => recorder.unfinished(listener)

/** The id of the test during which the code runs. */
export const currentTest = (): string | undefined => recorder.runningTest()
