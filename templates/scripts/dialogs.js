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
