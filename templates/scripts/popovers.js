const GAP = 9
const EDGE = 8
/** Long enough to move the pointer from an anchor onto its popover. */
const LINGER_MS = 120

let shown
let leaving

function hide() {
  clearTimeout(leaving)
  shown?.popover.hidePopover()
  shown = undefined
}

function show(anchor, pointerY) {
  clearTimeout(leaving)
  if (shown?.anchor === anchor) return
  hide()
  const popover = document.getElementById(anchor.getAttribute('aria-describedby'))
  // All that is outside an open dialog is inert.
  const home = anchor.closest('dialog') ?? document.querySelector('.overlays')
  if (popover.parentNode !== home) home.append(popover)
  popover.showPopover()
  // An anchor that wraps has a box on each line.
  const part = [...anchor.getClientRects()].findIndex((box) => pointerY <= box.bottom)
  shown = { anchor, popover, part: Math.max(part, 0) }
  place(shown)
}

function place({ anchor, popover, part }) {
  const boxes = anchor.getClientRects()
  const box = boxes[part] ?? boxes[0]
  if (!box) return hide()
  const { width, height } = popover.getBoundingClientRect()
  const middle = box.left + box.width / 2
  const left = Math.max(Math.min(middle - width / 2, document.documentElement.clientWidth - width - EDGE), EDGE)
  const below = box.top < height + GAP + EDGE && box.top < innerHeight - box.bottom
  popover.classList.toggle('below', below)
  popover.style.translate = `${Math.round(left)}px ${Math.round(below ? box.bottom + GAP : box.top - GAP - height)}px`
  popover.style.setProperty('--arrow', `${Math.max(Math.min(middle - left, width - 14), 14)}px`)
}

addEventListener('pointerover', ({ target, clientY }) => {
  const anchor = target.closest('.tinted')
  if (anchor) return show(anchor, clientY)
  clearTimeout(leaving)
  const heldByKeyboard = document
    .querySelector(':focus-visible')
    ?.closest('a, .tinted')
    ?.contains(shown?.anchor ?? null)
  if (shown && !shown.popover.contains(target) && !heldByKeyboard) leaving = setTimeout(hide, LINGER_MS)
})

addEventListener('focusin', ({ target }) => {
  if (!target.matches('a:focus-visible, .tinted:focus-visible')) return
  const anchor = target.closest('.tinted') ?? target.querySelector('.tinted')
  if (anchor) show(anchor)
})

addEventListener('focusout', ({ target }) => {
  if (shown && target.matches('a, .tinted') && target.contains(shown.anchor)) hide()
})

addEventListener('click', ({ target }) => {
  if (target.closest('a')) hide()
})

addEventListener('keydown', (event) => {
  if (event.key !== 'Escape' || !shown) return
  // One Escape closes one thing: the dialog behind the popover stays.
  event.preventDefault()
  hide()
})

addEventListener('close', hide, true)
for (const type of ['scroll', 'resize']) addEventListener(type, () => shown && place(shown), true)
