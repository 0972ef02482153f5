// The process of one run. Each run has its own, since configs and tests read the working directory, and so that what
// varies from one process to the next is seen to vary.
import { isCerError } from '../../../common/error.ts'
import { loadUserVitest } from '../../run/user-vitest.ts'
import type { Answer, Order, Refusal, Start, Survey } from './messages.ts'
import { Session } from './session.ts'

const inbox: unknown[] = []
let wake = (): void => {}
process.on('message', (message) => {
  inbox.push(message)
  wake()
})
process.on('disconnect', () => process.exit())

async function receive<Message>(): Promise<Message> {
  if (inbox.length === 0) await new Promise<void>((resolve) => (wake = resolve))
  return inbox.shift() as Message
}

function send(message: Survey | Answer | Refusal): Promise<unknown> {
  return new Promise((resolve) => process.send!(message, resolve))
}

try {
  // Loading Vitest is most of the start, and is done while the run before this one is still going.
  const user = await loadUserVitest(process.cwd())
  const start = await receive<Start>()
  const session = new Session(start)
  await session.open(user)
  if (start.isFirst) await send(await session.survey())
  await send(await session.run(await receive<Order>()))
  await session.close()
} catch (error) {
  if (isCerError(error)) await send({ refusal: error.message })
  else console.error(error)
}
process.exit()
