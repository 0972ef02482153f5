// A report as plain strings.
import { analyseTarget } from '../../reporter/analysis/facts.ts'
import { Lookup } from '../../reporter/analysis/lookup.ts'
import { compose, plainText } from '../../reporter/framework/index.ts'
import { targetReport } from '../../reporter/sections/target-report.ts'
import { profile, target } from '../support/profiles.ts'

export function textOf(blocks) {
  return blocks.flatMap((block) => {
    if (block.type === 'prose') return plainText(block.children)
    if (block.items) return block.items.map(plainText)
    if (block.rows) return block.rows.map((row) => row.cells.map(plainText).join(' | '))
    return block.children ? textOf(block.children) : (block.text ?? [])
  })
}

export function documentOn(parts, run, name = 'f') {
  const whole = profile([target(name, parts)], run)
  return compose(targetReport(whole.gaps, []), analyseTarget(whole.targets[0], new Lookup(whole)))
}

/** The paragraphs, items and rows of each section, and those above the first as `top`. */
export function read(...given) {
  const { header, sections } = documentOn(...given)
  return { top: textOf(header), ...Object.fromEntries(sections.map(({ title, blocks }) => [title, textOf(blocks)])) }
}
