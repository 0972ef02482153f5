export interface Entry {
  name: string
  bytes?: number
  children?: Entry[]
}

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

/** Draws a tree of files as nested rectangles, each with an area in proportion to its size. */
export class Treemap {
  readonly #shapes: string[] = []

  static toSvg(root: Entry, width: number, height: number): string {
    const treemap = new Treemap()
    treemap.draw(root, { x: 0, y: 0, width, height }, 0)
    return `<svg viewBox="0 0 ${width} ${height}">${treemap.#shapes.join('')}</svg>`
  }

  /** Slices the box across at even depths and downward at odd ones. */
  draw(entry: Entry, { x, y, width, height }: Box, depth: number): void {
    if (width < 1 || height < 1) return
    this.#rectangle({ x, y, width, height }, depth)
    const total = sizeOf(entry)
    let offset = 0
    for (const child of entry.children ?? []) {
      const share = sizeOf(child) / total
      if (depth % 2 === 0) this.draw(child, { x: x + offset * width, y, width: share * width, height }, depth + 1)
      else this.draw(child, { x, y: y + offset * height, width, height: share * height }, depth + 1)
      offset += share
    }
  }

  #rectangle({ x, y, width, height }: Box, depth: number): void {
    this.#shapes.push(`<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="hsl(${depth * 50} 60% 70%)"/>`)
  }
}

function sizeOf(entry: Entry): number {
  return entry.bytes ?? (entry.children ?? []).reduce((total, child) => total + sizeOf(child), 0)
}
