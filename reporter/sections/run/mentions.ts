// How the report on a whole run names a function.
import { posix } from 'node:path'
import type { TargetFacts } from '../../analysis/facts.ts'
import { hasNamesake } from '../../analysis/names.ts'
import type { RunFacts } from '../../analysis/run/facts.ts'
import { code, type Phrase } from '../../framework/index.ts'
import { pageHref } from '../phrases/mentions.ts'

/** The facts on a run, and how much of them there is room for. */
export interface RunView extends RunFacts {
  medium: 'page' | 'terminal'
  mostRows: number
}

/** Its id, with a line in place of the hash that tells namesakes apart. */
export function label({ info }: TargetFacts): string {
  return hasNamesake(info) ? `${info.file}#${info.name}, line ${info.line}` : info.id
}

export function linkTo({ info, target }: TargetFacts): Phrase {
  return code(info.name, { href: pageHref(target.report), popover: `${info.file}:${info.line}` })
}

/** A terminal has no links, so it gets the id, which `run` and `report` take. */
export function named(facts: TargetFacts, { medium }: RunView): Phrase {
  return medium === 'page' ? linkTo(facts) : code(facts.info.id)
}

/** The popover of the name has the whole path. */
export function namedWithFile(facts: TargetFacts, run: RunView): Phrase {
  return [named(facts, run), run.medium === 'page' && [' in ', code(posix.basename(facts.info.file))]]
}
