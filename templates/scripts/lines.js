const pane = document.querySelector('.source')

const linesOf = (text) => text.dataset.lines.split(' ').map((line) => document.getElementById(`L${line}`))

function setClassOnlyOn(name, elements) {
  for (const element of document.querySelectorAll(`.${name}`)) element.classList.remove(name)
  for (const element of elements) element.classList.add(name)
}

/** Scrolls the source if it stands beside the text, but never the page. */
function reveal(line) {
  if (!pane?.contains(line)) return
  const top = line.getBoundingClientRect().top - pane.getBoundingClientRect().top
  if (top < 0 || top > pane.clientHeight - line.offsetHeight) pane.scrollTop += top - pane.clientHeight / 3
}

function light({ target }) {
  const text = target.closest('[data-lines]')
  const line = target.closest('.listing > [id]')
  if (text) {
    setClassOnlyOn('lit', [text, ...linesOf(text)])
    reveal(linesOf(text)[0])
  } else {
    const texts = line ? [...document.querySelectorAll(`[data-lines~="${line.id.slice(1)}"]`)] : []
    setClassOnlyOn('lit', texts.length > 0 ? [line, ...texts] : [])
  }
}

function visit(event) {
  const text = event.target.closest('[data-lines]')
  // A link inside the text has its own aim.
  if (!text || event.target.closest('a:not([data-lines]), button')) return
  event.preventDefault()
  for (const dialog of document.querySelectorAll('dialog[open]')) dialog.close()
  // A move to a fragment drops the focus, and Tab would start again from the top.
  const focused = document.activeElement
  location.hash = linesOf(text)[0].id
  history.replaceState({ lines: text.dataset.lines }, '')
  focused.focus({ preventScroll: true })
  showVisited()
}

/** The address names only the first of the lines. The rest are kept with it, for Back and Forward. */
function showVisited() {
  setClassOnlyOn('visited', history.state?.lines ? linesOf({ dataset: history.state }) : [])
}

addEventListener('pointerover', light)
addEventListener('focusin', light)
addEventListener('click', visit)
addEventListener('popstate', () => {
  setClassOnlyOn('lit', [])
  showVisited()
})
addEventListener('keydown', (event) => event.key === 'Enter' && visit(event))
