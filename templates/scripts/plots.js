const WHEEL_PIXELS_PER_BAR = 12

const clamp = (value, low, high) => Math.min(Math.max(value, low), high)
const format = (value) =>
  value.toLocaleString('en-US', {
    maximumFractionDigits: 2,
    maximumSignificantDigits: 3,
    roundingPriority: 'morePrecision',
  })

/** However many bars a chart has, the page holds only those in view, and scrolling writes new values into them. */
function scrollable(plot, slots, onScroll) {
  const { categories, values: runs } = JSON.parse(plot.dataset.bars)
  const values = runs.flatMap((run) => (Array.isArray(run) ? Array(run[1]).fill(run[0]) : run))
  const [earlier, slider, later, status] = plot.querySelector('.scroller').children
  const last = values.length - slots.length
  let first = 0
  let wheeled = 0

  function scrollBy(bars) {
    first = clamp(first + bars, 0, last)
    slots.forEach((slot, place) => {
      const index = first + place
      const [bar, label] = slot.children
      slot.dataset.value = format(values[index])
      bar.hidden = !(values[index] > 0)
      bar.style.setProperty('--height', `${(values[index] / plot.dataset.top) * 100}%`)
      label.textContent = categories[index] ?? (categories.grouped ? format : String)(categories.first + index)
    })
    slots[0].parentNode.classList.toggle('shifted', first % 2 === 1)
    slider.value = first
    earlier.ariaDisabled = first === 0
    later.ariaDisabled = first === last
    status.value = `${format(first + 1)}–${format(first + slots.length)} of ${format(values.length)}`
    onScroll()
  }

  slider.max = last
  slider.addEventListener('input', () => scrollBy(slider.value - first))
  earlier.addEventListener('click', () => scrollBy(-slots.length / 2))
  later.addEventListener('click', () => scrollBy(slots.length / 2))
  plot.addEventListener('wheel', (event) => {
    if (event.ctrlKey) return
    event.preventDefault()
    wheeled += (event.deltaX + event.deltaY) / WHEEL_PIXELS_PER_BAR
    scrollBy(Math.trunc(wheeled))
    wheeled %= 1
  })
  return scrollBy
}

for (const plot of document.querySelectorAll('.plot')) {
  const area = plot.querySelector('.bars')
  const tip = plot.querySelector('.bar-tip')
  const slots = [...area.querySelectorAll('div')]
  const [valueLabel, categoryLabel] = [...plot.querySelectorAll('p')].map((label) => label.textContent)
  const scrollBy = plot.dataset.bars ? scrollable(plot, slots, () => point(current)) : undefined
  let current = -1

  function point(place) {
    slots[current]?.classList.remove('current')
    current = place
    const slot = slots[place]
    tip.hidden = !slot
    if (!slot) return
    slot.classList.add('current')
    const [bar, label] = slot.children
    tip.value = `${categoryLabel} ${label.textContent}${valueLabel && ` · ${valueLabel}`}: ${slot.dataset.value}`.trim()
    const middle = slot.offsetLeft + slot.offsetWidth / 2
    const barTop = plot.querySelector('.ticks').offsetHeight - bar.offsetHeight
    tip.style.left = `${clamp(middle - tip.offsetWidth / 2, 0, area.offsetWidth - tip.offsetWidth)}px`
    tip.style.top = `${Math.max(barTop - tip.offsetHeight - 5, -24)}px`
  }

  area.addEventListener('pointerover', ({ target }) => point(slots.indexOf(target.closest('div'))))
  area.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && point(-1))
  area.addEventListener('focus', () => point(Math.max(current, 0)))
  area.addEventListener('blur', () => point(-1))
  area.addEventListener('keydown', (event) => {
    const page = slots.length
    const step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -page, PageDown: page, Home: -1e9, End: 1e9 }[event.key]
    if (!step) return
    event.preventDefault()
    const wanted = current + step
    point(clamp(wanted, 0, page - 1))
    scrollBy?.(wanted - current)
  })
}
