// Joins the parts of each explorer on the page.
for (const explorer of document.querySelectorAll('.explorer')) {
  const part = (selector) => explorer.querySelector(selector)
  const data = JSON.parse(part('script').textContent)
  const calls = readCalls(data)
  const { anchor } = explorer.dataset
  explorer.style.setProperty('--calls', Math.min(calls.all.length, 100))
  const input = part('input')
  const timeline = createTimeline(part('.timeline'), calls, (call) => tree.choose(call))
  const tree = createTree(part('.tree'), calls, anchor, (call) => {
    timeline.show(call)
    showDetails(part('.details'), call)
  })

  function search() {
    const found = tree.search(input.value)
    const kept = calls.all.length < data.total ? `${calls.all.length.toLocaleString('en')} kept of ` : ''
    part('[role=status]').textContent =
      found === undefined ? `${kept}${countOf(data.total, 'call')}, with callbacks` : `${countOf(found, 'call')} found`
  }

  input.oninput = search
  input.onkeydown = ({ key, shiftKey }) => {
    if (key === 'Enter') tree.nextMatch(shiftKey ? -1 : 1)
    if (key === 'ArrowDown') part('.tree').focus()
  }
  part('[data-does=unfold]').onclick = () => tree.openAll(true)
  part('[data-does=fold]').onclick = () => tree.openAll(false)
  part('[data-does=zoom]').onclick = ({ target }) => {
    target.ariaPressed = target.ariaPressed !== 'true'
    timeline.zoom(target.ariaPressed === 'true')
  }
  document.addEventListener('keydown', (event) => {
    const nearest = event.target.closest('.explorer') ?? document.querySelector('.explorer')
    if (event.key !== '/' || nearest !== explorer || event.target === input) return
    event.preventDefault()
    input.focus()
  })
  for (const link of document.querySelectorAll(`a[href^="#${anchor}"]`)) {
    link.onclick = (event) => {
      event.preventDefault()
      tree.choose(calls.byOrder.get(Number(link.hash.slice(anchor.length + 1))))
      explorer.scrollIntoView({ block: 'nearest' })
      part('.tree').focus({ preventScroll: true })
    }
  }

  tree.choose(calls.byOrder.get(data.highlights[0]?.[0]) ?? calls.all[0])
  input.value = data.search
  search()
}
