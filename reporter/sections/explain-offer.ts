import { RerunCommands } from '../analysis/rerun-command.ts'
import { command, type Content, paragraph, say, when } from '../framework/index.ts'
import type { Profile } from '../profile/model.ts'
import { counted, plural } from './wording.ts'

/** Naming the files saves running the others again, until the command gets too long to read. */
const MOST_FILES = 5

function offer(profile: Profile): Content {
  const failed = profile.tests.filter(({ state }) => state === 'failed')
  const files = [...new Set(failed.map(({ file }) => file))]
  return [
    `To see what the ${plural(failed.length, 'failing test', counted(failed.length, 'failing test'))} did, and where to look first:`,
    command(new RerunCommands(profile).explainFailures(files.length > MOST_FILES ? [] : files)),
  ]
}

export const explainOffer = paragraph<Profile>('offer to explain', [
  when('a test failed', ({ tests }) => tests.some(({ state }) => state === 'failed'), say(offer)),
])
