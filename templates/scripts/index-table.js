for (const directory of document.querySelectorAll('.directory')) {
  const [search, status] = directory.querySelector('.search').children
  const body = directory.querySelector('tbody')
  const headings = [...directory.querySelectorAll('th')]
  const rows = [...body.rows].map((row) => ({
    row,
    text: Array.from(row.cells, (cell) => cell.textContent)
      .join(' ')
      .toLowerCase(),
  }))

  function update() {
    const words = search.value.toLowerCase().split(/\s+/)
    const matches = rows.filter(({ text }) => words.every((word) => text.includes(word)))
    const [found, total] = [matches, rows].map(({ length }) => length.toLocaleString('en-US'))
    body.replaceChildren()
    for (const { row } of matches) body.append(row)
    status.value = found === total ? `${total} in all` : `${found} of ${total}`
  }

  function sortBy(heading) {
    const cellOf = (row) => row.cells[heading.cellIndex]
    const numeric = rows.some(({ row }) => cellOf(row).dataset.sort)
    // Of numbers, the largest are the interesting ones.
    const descending = heading.ariaSort ? heading.ariaSort === 'ascending' : numeric
    for (const other of headings) other.ariaSort = null
    heading.ariaSort = descending ? 'descending' : 'ascending'
    for (const entry of rows) {
      const cell = cellOf(entry.row)
      entry.key = numeric ? Number(cell.dataset.sort ?? -Number.MAX_VALUE) : cell.textContent
    }
    const compare = numeric ? (a, b) => a - b : new Intl.Collator('en', { numeric: true }).compare
    rows.sort((a, b) => compare(a.key, b.key) * (descending ? -1 : 1))
    update()
  }

  search.addEventListener('input', update)
  for (const heading of headings) heading.addEventListener('click', () => sortBy(heading))
  directory.querySelector('.show-all').addEventListener('click', () => directory.classList.add('all'))
}
