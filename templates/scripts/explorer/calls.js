// The calls as a tree, and what the explorer's parts share.
const ENDINGS = ['returned', 'threw', 'unfinished']

function readCalls(data) {
  const top = { children: [], level: -1, isOpen: true, unlisted: data.unlisted }
  const byOrder = new Map([[-1, top]])
  const all = data.calls.map((row) => {
    const [order, above, fn, ending, head, outcome, start, end, unlisted, args, value, receiver, visits, lost] = row
    const parent = byOrder.get(above)
    const call = { order, parent, head, outcome, start, end, unlisted, args, value, receiver, visits, lost }
    Object.assign(call, { fn: data.functions[fn], ending: ENDINGS[ending], level: parent.level + 1, children: [] })
    call.position = parent.children.push(call)
    byOrder.set(order, call)
    return call
  })
  for (const [order, text, tone] of data.highlights) byOrder.get(order).highlight = { text, tone }
  for (const [order, line] of data.suspectLines) byOrder.get(order).suspectLine = line
  return { top, all, byOrder }
}

function element(tag, className, ...children) {
  const made = document.createElement(tag)
  if (className) made.className = className
  made.append(...children.filter(Boolean))
  return made
}

function countOf(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

function timeOf(nanoseconds) {
  const [unit, size] = nanoseconds >= 1e9 ? ['s', 1e9] : nanoseconds >= 1e6 ? ['ms', 1e6] : ['µs', 1e3]
  return `${Number((nanoseconds / size).toPrecision(2))} ${unit}`
}
