import { group } from 'd3-array'
import { sumOf } from '../../analysis/ranking.ts'
import type { Part } from '../../analysis/run/parts.ts'
import {
  type ArcDiagram,
  arcDiagram,
  code,
  type Content,
  paragraph,
  type Phrase,
  say,
  when,
} from '../../framework/index.ts'
import { counted, duration } from '../wording.ts'
import { linkTo, type RunView } from './mentions.ts'

/** Fewer make a sentence, and no picture. */
const FEWEST_PARTS = 3
const MOST_NAMED = 2

function title({ kind, path, isRest, members }: Part): Phrase {
  if (kind === 'tests') return 'The tests'
  if (kind === 'outside') return 'Other code'
  if (kind === 'function') return linkTo(members[0])
  if (path === '') return 'The other files'
  return [isRest && 'The rest of ', code(path, { href: `?find=${encodeURIComponent(path)}#s-all-functions` })]
}

function note({ kind, members }: Part): Phrase {
  if (kind === 'outside') return 'libraries, timers, top-level code and functions that are no targets'
  if (kind === 'tests' || kind === 'function') return undefined
  const shown = Array.from(group(members, ({ info }) => info.name).values(), ([first]) => first).slice(0, MOST_NAMED)
  const named = shown.map((facts, index) => [index > 0 && ', ', linkTo(facts)])
  return [named, members.length > shown.length && ` and ${counted(members.length - shown.length, 'other')}`]
}

function timeBar(ms: number): ArcDiagram['nodes'][number]['bar'] {
  return ms >= 1 ? { value: Number(ms.toPrecision(1)), text: `~${duration(ms, 1)}`, color: 'yellow' } : undefined
}

function diagram({ callMap: { parts, links, mainLinks }, ownTimes }: RunView): Content {
  const ownMs = new Map(ownTimes.items.map(({ facts, ms }) => [facts, ms]))
  return arcDiagram({
    title: 'Who Calls Whom',
    unit: 'calls',
    nodes: parts.map((part) => ({
      label: title(part),
      note: note(part),
      bar: timeBar(sumOf(part.members, (facts) => ownMs.get(facts) ?? 0)),
    })),
    arcs: links.map((link) => ({
      from: parts.indexOf(link.from),
      to: parts.indexOf(link.to),
      weight: link.calls,
      isMinor: !mainLinks.has(link),
    })),
  })
}

export const callMap = paragraph<RunView>('who calls whom', [
  when(
    'has enough parts',
    ({ callMap: { parts } }) => parts.length >= FEWEST_PARTS,
    say((run) => [
      'Calls run down the arcs, and up the dashed ones. A thicker arc is more calls, and a bar is own time. Only the main arcs are drawn: point at a row for all of its own.',
      diagram(run),
    ]),
  ),
])
