function openFrom(event) {
  const opener = event.target.closest('[aria-haspopup=dialog]')
  if (!opener) return
  event.preventDefault()
  document.querySelector(opener.hash).showModal()
}

let pressed

addEventListener('pointerdown', ({ target }) => (pressed = target))

addEventListener('click', (event) => {
  // A dialog is covered by its children, so it is the target only of its backdrop. A drag that ends there is no click.
  if (event.target.matches('dialog') && pressed === event.target) event.target.close()
  else openFrom(event)
})

addEventListener('keydown', (event) => {
  if (event.key === ' ') openFrom(event)
})

/** A link to a dialog may be opened in a new tab, or passed on. */
function openAddressed() {
  const addressed = document.getElementById(location.hash.slice(1))
  if (addressed?.matches('dialog:not([open])')) addressed.showModal()
}

addEventListener('hashchange', openAddressed)
openAddressed()

// Or a reload would open it again.
addEventListener(
  'close',
  ({ target }) =>
    location.hash === `#${target.id}` && history.replaceState(history.state, '', location.href.split('#')[0]),
  true,
)
