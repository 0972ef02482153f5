// Under `vitest-cer compare`, Vitest runs this before each test file.
import { inject } from 'vitest'
import { OUTCOMES_KEY, type OutcomeSettings } from '../protocol/outcomes.ts'
import { OutcomeListener } from '../runtime/outcomes/listener.ts'
import { sendWithFile } from './file-meta.ts'
import { currentTest, startObserving, valueReader } from './observing.ts'

const listener = new OutcomeListener(inject(OUTCOMES_KEY as never) as OutcomeSettings, valueReader, currentTest)
startObserving(listener)
sendWithFile(OUTCOMES_KEY, (hasEnded) => (hasEnded ? listener.logs : undefined))
