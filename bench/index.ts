// `npm run bench -- hot memory` runs only the named parts.
import { commands } from './commands.ts'
import { explain } from './explain.ts'
import { hotCalls, memory } from './hot-calls.ts'
import { everyFunction, fiveTargets } from './real-suite.ts'
import { reporting } from './reporting.ts'
import { scaling } from './scaling.ts'

const PARTS: Record<string, () => void> = {
  hot: hotCalls,
  five: fiveTargets,
  every: everyFunction,
  memory,
  reporting,
  scaling,
  commands,
  explain,
}

const chosen = process.argv.slice(2)
const unknown = chosen.find((name) => !(name in PARTS))
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`)

console.log(`Node ${process.versions.node}\n\n| Work | Result | Goal | |\n|---|---|---|---|`)
for (const name of chosen.length > 0 ? chosen : Object.keys(PARTS)) PARTS[name]()
