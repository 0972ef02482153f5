// The tree. Only the rows in view are in the page, so its speed does not depend on the number of calls.
const ROW_HEIGHT = 26
const DEEPEST_INDENT = 24

function createTree(view, { top, all }, anchor, onChoose) {
  const sheet = view.firstElementChild
  let rows = []
  let chosen
  // While searching: the calls that match, and those that lead to one.
  let matches
  let wanted

  function list() {
    rows = []
    const pending = top.children.toReversed()
    for (let call; (call = pending.pop());) {
      if (wanted && !wanted.has(call)) continue
      call.row = rows.push(call) - 1
      if (call.isOpen) for (let index = call.children.length; index--;) pending.push(call.children[index])
    }
    sheet.style.height = `${rows.length * ROW_HEIGHT}px`
    draw()
  }

  const isListed = (call) => rows[call.row] === call

  function rowOf(call) {
    const { highlight, children, unlisted } = call
    const row = element(
      'div',
      `${call.ending}${matches?.has(call) === false ? ' aside' : ''}`,
      element('i', 'twist'),
      element('code', '', call.head, ' ', element('span', 'outcome', call.outcome)),
      unlisted > 0 && element('small', '', `${countOf(unlisted, 'call')} not kept`),
      highlight && element('small', `highlight is-${highlight.tone}`, highlight.text),
      element('small', 'time', timeOf(call.end - call.start)),
    )
    Object.assign(row, { id: anchor + call.order, role: 'treeitem', ariaLevel: call.level + 1 })
    Object.assign(row, { ariaPosInSet: call.position, ariaSetSize: call.parent.children.length })
    row.ariaSelected = call === chosen
    if (children.length > 0) row.ariaExpanded = call.isOpen === true
    row.style.cssText = `top:${call.row * ROW_HEIGHT}px;--level:${Math.min(call.level, DEEPEST_INDENT)}`
    row.onclick = ({ target, detail }) => {
      if (target.className === 'twist' || detail === 2) setOpen(call, !call.isOpen)
      choose(call)
    }
    return row
  }

  function draw() {
    const first = Math.floor(view.scrollTop / ROW_HEIGHT)
    const shown = rows.slice(Math.max(first - 5, 0), first + Math.ceil(view.clientHeight / ROW_HEIGHT) + 5)
    const isActive = chosen && isListed(chosen)
    if (isActive && !shown.includes(chosen)) shown.push(chosen)
    sheet.replaceChildren(...shown.map(rowOf))
    if (isActive) view.setAttribute('aria-activedescendant', anchor + chosen.order)
    else view.removeAttribute('aria-activedescendant')
  }

  function setOpen(call, isOpen) {
    call.isOpen = isOpen
    list()
  }

  function openUpTo(call) {
    for (let outer = call.parent; outer; outer = outer.parent) outer.isOpen = true
  }

  function choose(call) {
    if (!call) return
    chosen = call
    if (!isListed(call)) {
      for (let outer = call; outer; outer = outer.parent) wanted?.add(outer)
      openUpTo(call)
      list()
    }
    const at = call.row * ROW_HEIGHT
    const margin = Math.min(2 * ROW_HEIGHT, view.clientHeight / 3)
    view.scrollTop = Math.min(Math.max(view.scrollTop, at + ROW_HEIGHT + margin - view.clientHeight), at - margin)
    draw()
    onChoose(call)
  }

  function search(text) {
    const sought = text.trim().toLowerCase()
    const textOf = (call) =>
      (call.text ??= [call.head, call.outcome, ...call.args, call.value].join('\n').toLowerCase())
    matches = sought ? new Set(all.filter((call) => textOf(call).includes(sought))) : undefined
    wanted = matches && new Set(matches)
    for (const { parent } of wanted ?? []) {
      if (!parent) continue
      wanted.add(parent)
      parent.isOpen = true
    }
    list()
    choose(matches ? matches.values().next().value : chosen)
    return matches?.size
  }

  function nextMatch(step) {
    const found = rows.filter((call) => matches?.has(call))
    choose(found.at((found.indexOf(chosen) + step) % found.length))
  }

  function openAll(isOpen) {
    for (const call of all) call.isOpen = isOpen
    list()
    let outer = chosen
    while (outer && !isListed(outer)) outer = outer.parent
    choose(outer)
  }

  const move = (by) => choose(rows[Math.min(Math.max(chosen.row + by, 0), rows.length - 1)])
  const page = () => Math.floor(view.clientHeight / ROW_HEIGHT) - 1
  const isParent = () => chosen.children.length > 0
  const keys = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    PageDown: () => move(page()),
    PageUp: () => move(-page()),
    Home: () => choose(rows[0]),
    End: () => choose(rows.at(-1)),
    ArrowRight: () => isParent() && (chosen.isOpen ? move(1) : setOpen(chosen, true)),
    ArrowLeft: () => (isParent() && chosen.isOpen ? setOpen(chosen, false) : chosen.level > 0 && choose(chosen.parent)),
    Enter: () => setOpen(chosen, !chosen.isOpen),
  }
  view.onkeydown = (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    keys[event.key]()
  }
  view.onscroll = draw
  new ResizeObserver(draw).observe(view)

  // At first the way to each highlighted call is open, and so are as many levels as fill a few screens.
  for (const call of all) if (call.highlight) openUpTo(call)
  for (let level = top.children, count = level.length; level.length > 0;) {
    const next = level.flatMap(({ children }) => children)
    if ((count += next.length) > 80) break
    for (const call of level) call.isOpen = true
    level = next
  }
  list()
  return { choose, search, nextMatch, openAll }
}
