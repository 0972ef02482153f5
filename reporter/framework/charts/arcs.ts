import { max } from 'd3-array'
import { scaleSqrt } from 'd3-scale'
import { table } from '../document/blocks.ts'
import type { Arc, ArcDiagram, Table } from '../document/tree.ts'
import { formatNumber } from '../numbers.ts'

/** The box of the arcs is 100 units wide, and this many high for each node. */
export const ROW_HEIGHT = 10
/** An arc arrives a little off its row's middle, towards where it came from, and leaves on the other side. */
const OFF_MIDDLE = 1.4
/** Keeps an arc that goes up clear of one that comes down between the same nodes. */
const UPWARD_BULGE = 9

export interface DrawnArc extends Arc {
  path: string
  /** In pixels. */
  width: number
  /** Where it arrives, in percent of the height. */
  tip: number
}

/** The heaviest last, so that it is drawn on top. */
export function drawArcs({ nodes, arcs }: ArcDiagram): DrawnArc[] {
  const bulge = scaleSqrt([1, Math.max(nodes.length - 1, 6)], [20, 88])
  const width = scaleSqrt([0, max(arcs, ({ weight }) => weight) ?? 1], [1, 5])
  const byWeight = arcs.toSorted((a, b) => a.weight - b.weight)
  const round = (value: number): number => Number(value.toFixed(1))
  return byWeight.map((arc) => {
    const offset = Math.sign(arc.to - arc.from) * OFF_MIDDLE
    const [start, end] = [(arc.from + 0.5) * ROW_HEIGHT + offset, (arc.to + 0.5) * ROW_HEIGHT - offset].map(round)
    // A curve reaches three quarters of the way to its control points.
    const control = round(100 - (bulge(Math.abs(arc.to - arc.from)) + (arc.to < arc.from ? UPWARD_BULGE : 0)) / 0.75)
    return {
      ...arc,
      path: `M100 ${start}C${control} ${start} ${control} ${end} 100 ${end}`,
      width: round(width(arc.weight)),
      tip: round((100 * end) / (nodes.length * ROW_HEIGHT)),
    }
  })
}

/** The same as a table, for where nothing can be drawn. */
export function arcsAsTable({ nodes, arcs, unit }: ArcDiagram): Table {
  return table({
    columns: ['From', 'To', { title: unit, align: 'right' }],
    rows: arcs
      .toSorted((a, b) => a.from - b.from || b.weight - a.weight)
      .map(({ from, to, weight }) => [nodes[from].label, nodes[to].label, formatNumber(weight)]),
  })
}
