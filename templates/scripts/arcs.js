for (const figure of document.querySelectorAll('.arcs')) {
  const rows = [...figure.querySelectorAll('li')]
  const shapes = [...figure.querySelectorAll('[data-from]')]

  /** Shows all the arcs of one row, and at their other ends what they count. Without a row, the main arcs of all. */
  function single(row) {
    const index = String(rows.indexOf(row))
    figure.classList.toggle('singled', Boolean(row))
    for (const each of rows) each.querySelector('.traffic').replaceChildren()
    for (const shape of shapes) {
      const { from, to, count } = shape.dataset
      shape.classList.toggle('green', from === index)
      shape.classList.toggle('blue', to === index)
      if (!count || (from !== index && to !== index)) continue
      const figures = Object.assign(document.createElement('b'), {
        className: to === index ? 'blue' : 'green',
        textContent: to === index ? `← ${count}` : `→ ${count}`,
      })
      rows[to === index ? from : to].querySelector('.traffic').append(figures)
    }
  }

  for (const type of ['pointerover', 'focusin'])
    figure.addEventListener(type, ({ target }) => single(target.closest('li')))
  for (const type of ['pointerleave', 'focusout']) figure.addEventListener(type, () => single(null))
}
