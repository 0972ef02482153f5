// Which edited lines, new branches and edited bindings ran.
import { diffArrays } from 'diff'
import type { Node } from 'oxc-parser'
import type { Version } from '../../../plugin/changed/changed-functions.ts'
import { tokensOf } from '../../../plugin/changed/code-tokens.ts'
import { isFunction, isLoop, unwrap } from '../../../plugin/targets/ast.ts'
import { excerpt, lineAt, type SourceFile } from '../../../plugin/targets/source-file.ts'
import type { EditedPlace, Profile, Target } from '../../../reporter/profile/model.ts'
import { onBothSides, type Sides } from '../../../reporter/profile/pairing.ts'
import type { Binding } from '../plan/watching.ts'
import type { Entry, Watchlist } from '../watchlist.ts'

/** Past this many differing tokens the search gets slow, and the whole function counts as edited. */
const MOST_EDITS = 2000

type Side = keyof Sides<unknown>

export function editedPlaces(watchlist: Watchlist, bindings: Binding[], profiles: Sides<Profile>): EditedPlace[] {
  const targets = onBothSides(profiles, (profile) => new Map(profile.targets.map((target) => [target.id, target])))
  const knownBranches = new Set(
    profiles.base.targets.flatMap(({ paths }) => paths.branches.map(({ text }) => bare(text))),
  )
  const hasRun = (side: Side, { source }: Version, node: Node): boolean =>
    watchlist.around(side, source, node).every((version) => mayHaveRun(node, version, targets[side].get(version.id)))

  const places = new Map<string, EditedPlace>()
  function add(place: EditedPlace): void {
    places.set(JSON.stringify({ ...place, ran: undefined }), place)
  }
  for (const entry of watchlist.entries.filter(({ why }) => why === 'edited' || why === 'added')) {
    if (watchlist.isInside(entry)) continue
    const edited = editedNodes(entry)
    for (const side of ['head', 'base'] as const) {
      // A block differs only by what is in it.
      for (const node of edited[side].filter((each) => each.type !== 'BlockStatement' || each.body.length === 0)) {
        const version = entry[side]!
        const { id } = watchlist.ownerOf(watchlist.get(side, watchlist.around(side, version.source, node).at(-1)!.id)!)
        const line = lineAt(version.source, node.start)
        add({
          kind: side === 'head' ? 'line' : 'removed',
          id,
          file: version.file,
          line,
          part: regionOf(node).start,
          ran: hasRun(side, version, node),
        })
      }
    }
    const { source, file } = entry.head!
    for (const node of edited.head.filter(({ type }) => /^(?:If|Conditional|Logical)/.test(type))) {
      const owner = watchlist.ownerOf(watchlist.get('head', watchlist.around('head', source, node).at(-1)!.id)!)
      const tested = 'test' in node ? (node.test as Node) : node
      const [first, last] = [lineAt(source, tested.start), lineAt(source, tested.end)]
      for (const { kind, line, text, outcomes } of targets.head.get(owner.id)?.paths.branches ?? []) {
        const isNew = kind === 'condition' && first <= line && line <= last && !knownBranches.has(bare(text))
        if (!isNew || outcomes.every(({ count }) => count === 0)) continue
        for (const { label, line: leadsTo, count, exact } of outcomes) {
          add({ kind: 'branch', id: owner.id, file, line, text, outcome: label, leadsTo, ran: count > 0 || !exact })
        }
      }
    }
  }
  for (const { file, line, name, reads } of bindings) {
    const ran = reads.some(({ version, node }) => targets.head.has(version.id) && hasRun('head', version, node))
    add({ kind: 'binding', file, line, text: name, ran })
  }
  return [...places.values()]
}

/** The statement, function or arm of a condition that runs whenever `node` does. */
function regionOf(node: Node): Node {
  let region = node
  while (region.parent && !isFunction(region.parent) && !isStatement(region) && !guardOf(region, region.parent))
    region = region.parent
  return region
}

const isStatement = ({ type }: Node): boolean => /Statement$|^VariableDeclaration$/.test(type)
const bare = (text: string): string => text.replaceAll(/\s/g, '')

/** The nodes that one side has and the other lacks. Those of the base count only where nothing took their place. */
function editedNodes({ base, head }: Entry): Sides<Node[]> {
  const tokens = { base: base ? tokensOf(base.definition.node) : [], head: tokensOf(head!.definition.node) }
  const texts = onBothSides(tokens, (each) => each.map(({ text }) => text))
  const changes = diffArrays(texts.base, texts.head, { maxEditLength: MOST_EDITS })
  if (!changes) return { base: [], head: tokens.head.map(({ node }) => node) }
  const edited: Sides<Node[]> = { base: [], head: [] }
  const at = { base: 0, head: 0 }
  for (const [index, { added, removed, count }] of changes.entries()) {
    const side = added ? 'head' : 'base'
    const isReplaced = removed && changes[index + 1]?.added && changes[index + 1].count >= count
    if ((added || removed) && !isReplaced)
      for (const { node } of tokens[side].slice(at[side], at[side] + count)) edited[side].push(node)
    if (!added) at.base += count
    if (!removed) at.head += count
  }
  return edited
}

/** False just where the counts of a function show that a node in it never ran. */
function mayHaveRun(node: Node, { source, definition }: Version, target: Target | undefined): boolean {
  if (!target) return true
  if (target.calls === 0) return false
  const { lines, loops, branches } = target.paths
  for (let inner = node; inner !== definition.node && inner.parent; inner = inner.parent) {
    const { parent } = inner
    const line = lineAt(source, inner.start)
    if (
      isStatement(inner) &&
      inner.type !== 'BlockStatement' &&
      lines.some((each) => each.line === line && each.exact && each.count === 0)
    )
      return false
    if (isLoop(parent) && 'body' in parent && parent.body === inner) {
      const own = loops.filter((each) => each.line === lineAt(source, parent.start))
      if (own.length > 0 && own.every(({ exact, trips }) => exact && trips === 0)) return false
    }
    if (isFunction(parent) && parent !== definition.node) {
      const { id } = source.functions.find((each) => each.node === parent) ?? {}
      if (target.nested?.some((each) => each.id === id && each.exact && each.runs === 0)) return false
    }
    if (parent.type === 'AssignmentPattern' && parent.right === inner) {
      const own = branches.filter((each) => each.kind === 'default' && each.line === lineAt(source, parent.start))
      if (own.length > 0 && own.every(({ outcomes: [used] }) => used.exact && used.count === 0)) return false
    }
    const guard = guardOf(inner, parent)
    if (guard && neverGave(guard.test, guard.outcome, source, target)) return false
  }
  return true
}

type Outcome = 'true' | 'false' | 'nullish'

/** The condition that decides whether `node` runs, where its parent has one. */
function guardOf(node: Node, parent: Node): { test: Node; outcome: Outcome } | undefined {
  if (parent.type === 'IfStatement' || parent.type === 'ConditionalExpression') {
    return node === parent.test
      ? undefined
      : { test: parent.test, outcome: node === parent.consequent ? 'true' : 'false' }
  }
  if ((parent.type !== 'LogicalExpression' && parent.type !== 'AssignmentExpression') || node !== parent.right)
    return undefined
  const outcome = ({ '&&': 'true', '||': 'false', '??': 'nullish' } as const)[parent.operator.slice(0, 2) as '&&']
  return outcome && { test: parent.left, outcome }
}

/** A profile counts each operand of a condition by itself. */
function neverGave(condition: Node, outcome: Outcome, source: SourceFile, target: Target): boolean {
  const node = unwrap(condition)
  const [first, last] = [lineAt(source, node.start), lineAt(source, node.end)]
  const texts = [node, condition].map((each) => bare(excerpt(source, each)))
  const own = target.paths.branches
    .filter(({ line, text }) => first <= line && line <= last && texts.includes(bare(text)))
    .flatMap(({ outcomes }) => outcomes.filter(({ label }) => label === outcome))
  if (own.length > 0) return own.every(({ exact, count }) => exact && count === 0)
  const never = (part: Node, wanted: Outcome): boolean => neverGave(part, wanted, source, target)
  if (node.type === 'UnaryExpression' && node.operator === '!' && outcome !== 'nullish') {
    return never(node.argument, outcome === 'true' ? 'false' : 'true')
  }
  if (node.type !== 'LogicalExpression') return false
  const leadsRight = guardOf(node.right, node)!.outcome
  if (outcome === leadsRight) return never(node.left, outcome) || never(node.right, outcome)
  return never(node.left, outcome) && (never(node.left, leadsRight) || never(node.right, outcome))
}
