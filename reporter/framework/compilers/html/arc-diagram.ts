import { max } from 'd3-array'
import { drawArcs, ROW_HEIGHT } from '../../charts/arcs.ts'
import { plainText } from '../../document/content.ts'
import type { ArcDiagram } from '../../document/tree.ts'
import { formatNumber } from '../../numbers.ts'
import type { Scope } from './scope.ts'
import { render } from './templates.ts'

export function arcDiagram(diagram: ArcDiagram, scope: Scope): string {
  const { title, unit, nodes } = diagram
  scope.extras.add('arcs')
  const inRow: Scope = { ...scope, allows: scope.allows === 'all' ? 'links' : scope.allows }
  const longest = max(nodes, ({ bar }) => bar?.value) ?? 1
  const arcs = drawArcs(diagram).map((arc) => {
    const [from, to] = [arc.from, arc.to].map((index) => plainText(nodes[index].label))
    return { ...arc, count: formatNumber(arc.weight), title: `${from} → ${to}: ${formatNumber(arc.weight)} ${unit}` }
  })
  return render('arc-diagram', {
    title,
    arcs,
    height: nodes.length * ROW_HEIGHT,
    nodes: nodes.map(({ label, note, bar }) => ({
      label: scope.inlines(label, inRow),
      note: scope.inlines(note, inRow),
      bar: bar && { ...bar, fill: Math.ceil((100 * bar.value) / longest) },
    })),
  })
}
