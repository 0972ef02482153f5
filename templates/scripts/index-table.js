/** As many as the style sheet lays out until it is asked for all. */
const FIRST_ROWS = 200

const format = (count) => count.toLocaleString('en-US')

for (const [place, directory] of document.querySelectorAll('.directory').entries()) {
  const [search, filter, status, body] = ['input', 'select', 'output', 'tbody'].map((tag) =>
    directory.querySelector(tag),
  )
  const headings = [...directory.querySelectorAll('th')]
  const rows = [...body.rows].map((row) => ({
    row,
    tags: row.dataset.tags?.split(' ') ?? [],
    text: [row.dataset.keywords, ...Array.from(row.cells, (cell) => cell.textContent)]
      .join(' ')
      .replace(/\s/g, ' ')
      .toLowerCase(),
  }))
  const cellOf = ({ row }, heading) => row.cells[heading.cellIndex]
  const isNumeric = (heading) => rows.some((entry) => cellOf(entry, heading).dataset.sort)

  // The state is in the address, so that Back, a reload and a shared link all show the same rows.
  const keyOf = (name) => name + (place || '')
  const state = new Map(
    ['find', 'only', 'sort', 'order', 'all'].map((name) => [
      name,
      new URLSearchParams(location.search).get(keyOf(name)) ?? '',
    ]),
  )

  function change(changes) {
    const address = new URL(location)
    for (const [name, value] of Object.entries(changes)) {
      state.set(name, value)
      if (value) address.searchParams.set(keyOf(name), value)
      else address.searchParams.delete(keyOf(name))
    }
    show()
    history.replaceState(history.state, '', address)
  }

  /** The rows that have the whole phrase or, if there are none, each of its words. */
  function matching(entries) {
    const words = state.get('find').toLowerCase().trim().split(/\s+/)
    const exact = entries.filter(({ text }) => text.includes(words.join(' ')))
    return exact.length > 0 ? exact : entries.filter(({ text }) => words.every((word) => text.includes(word)))
  }

  function sorted(entries, heading) {
    const numeric = isNumeric(heading)
    const compare = numeric ? (a, b) => a - b : new Intl.Collator('en', { numeric: true }).compare
    for (const entry of entries) {
      const cell = cellOf(entry, heading)
      entry.key = numeric ? Number(cell.dataset.sort ?? -Number.MAX_VALUE) : cell.textContent
    }
    return entries.toSorted((a, b) => compare(a.key, b.key) * (heading.ariaSort === 'descending' ? -1 : 1))
  }

  function show() {
    const heading = headings.find(({ textContent }) => textContent === state.get('sort'))
    const order = state.get('order') === 'descending' ? 'descending' : 'ascending'
    for (const each of headings) each.ariaSort = each === heading ? order : null
    if (search.value !== state.get('find')) search.value = state.get('find')
    if (filter) filter.value = state.get('only')
    directory.classList.toggle('all', Boolean(state.get('all')))

    // The first option is that of all rows.
    const tag = (filter?.selectedIndex ?? 0) - 1
    const matches = matching(tag < 0 ? rows : rows.filter(({ tags }) => tags.includes(String(tag))))
    body.replaceChildren()
    for (const { row } of heading ? sorted(matches, heading) : matches) body.append(row)
    const count =
      matches.length < rows.length
        ? `${format(matches.length)} of ${format(rows.length)}`
        : `${format(rows.length)} in all`
    status.value = matches.length > FIRST_ROWS && !state.get('all') ? `${count}, the first ${FIRST_ROWS} shown` : count
  }

  search.addEventListener('input', () => change({ find: search.value }))
  filter?.addEventListener('change', () => change({ only: filter.value }))
  directory.querySelector('.show-all').addEventListener('click', () => change({ all: 'yes' }))
  for (const heading of headings) {
    heading.addEventListener('click', () => {
      // Of numbers, the largest are the interesting ones.
      const descending = heading.ariaSort ? heading.ariaSort === 'ascending' : isNumeric(heading)
      change({ sort: heading.textContent, order: descending ? 'descending' : '' })
    })
  }
  show()
}
