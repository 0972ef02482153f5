// Makes previews fit a line. The innermost detail goes first, since the outer shape tells more.

const TOKEN = /'(?:[^'\\]|\\.)*'|[^]/g
const SHORTEST_STRING = 24

/** With what lies deeper than some brackets left open, and strings cut to a length. */
function outline(preview: string, depth: number, longestString: number): string {
  let text = ''
  let level = 0
  for (const token of preview.match(TOKEN) ?? []) {
    const closes = token === ']' || token === '}'
    if (closes) level--
    if (level <= depth) text += token.length > longestString ? `${cut(token.slice(0, -1), longestString - 1)}'` : token
    else if (!text.endsWith('…')) text += '…'
    if (token === '[' || token === '{') level++
  }
  return text
}

export function cut(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, Math.max(longest - 1, 0)).replace(/[\uD800-\uDBFF]$/, '')}…` : text
}

export function shorten(preview: string, room: number): string {
  if (preview.length <= room) return preview
  if (preview.startsWith("'")) return outline(preview, 0, room)
  const longestString = Math.max(SHORTEST_STRING, room >> 1)
  const flat = outline(preview, 1, longestString)
  const deeper = [3, 2].map((depth) => outline(preview, depth, longestString))
  return [...deeper, flat].find(({ length }) => length <= room) ?? firstMembers(flat, room)
}

/** Of a preview that has no nested members. */
function firstMembers(flat: string, room: number): string {
  const ending = flat.endsWith(']') ? ', …]' : flat.endsWith('}') ? ', … }' : undefined
  if (!ending) return cut(flat, room)
  let end = 0
  for (const { 0: token, index } of flat.matchAll(TOKEN))
    if (token === ',' && index + ending.length <= room) end = index
  const closed = outline(flat, 0, SHORTEST_STRING)
  return end > 0 ? flat.slice(0, end) + ending : cut(closed, room)
}

/** Shares the room out, so that a short preview leaves more to the long ones. */
export function shortenAll(previews: string[], room: number, least: number): string[] {
  const texts = [...previews]
  const shortestFirst = [...previews.keys()].sort((a, b) => previews[a].length - previews[b].length)
  for (const [done, index] of shortestFirst.entries()) {
    texts[index] = shorten(previews[index], Math.max(least, Math.floor(room / (previews.length - done))))
    room -= texts[index].length
  }
  return texts
}
