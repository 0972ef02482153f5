// Each call as a bar from its start to its end, below the call that led to it.
const TIMELINE_HEIGHT = 150
const TALLEST_LANE = 18
const LOWEST_LANE = 6

function createTimeline(box, { all }, onPick) {
  const canvas = box.querySelector('canvas')
  const [fromLabel, toLabel] = box.querySelectorAll('span')
  // Calls that wait side by side overlap, so each takes the first free lane below its parent's.
  const busyUntil = []
  for (const call of all) {
    const highest = (call.parent.lane ?? -1) + 1
    call.lane = highest
    while (busyUntil[call.lane] > call.start && call.lane < highest + 20) call.lane++
    busyUntil[call.lane] = Math.max(busyUntil[call.lane] ?? 0, call.end)
  }
  const lane = Math.min(TALLEST_LANE, Math.max(TIMELINE_HEIGHT / busyUntil.length, LOWEST_LANE))
  // The deepest calls share the last lane.
  for (const call of all) call.lane = Math.min(call.lane, Math.round(TIMELINE_HEIGHT / lane) - 1)
  const whole = { start: all[0].start, end: all.reduce((last, { end }) => Math.max(last, end), 0) }
  let range = whole
  let chosen
  canvas.style.height = `${Math.min(busyUntil.length * lane, TIMELINE_HEIGHT)}px`

  // A canvas knows no variables, so an element works each colour out.
  function colorOf(name) {
    canvas.style.color = `var(--${name})`
    return getComputedStyle(canvas).color
  }

  const xOf = (time, width) => ((time - range.start) / Math.max(range.end - range.start, 1)) * width

  function draw() {
    const { clientWidth: width, clientHeight: height } = canvas
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio })
    const pen = canvas.getContext('2d')
    pen.scale(devicePixelRatio, devicePixelRatio)
    pen.font = '11px system-ui, sans-serif'
    pen.textBaseline = 'middle'
    const [plain, error, notice, ink, paper, link] = ['bar', 'bar-error', 'bar-notice', 'ink', 'paper', 'link'].map(
      colorOf,
    )
    const drawnUntil = []

    function bar(call, color, textColor) {
      const left = Math.max(xOf(call.start, width), 0)
      const length = Math.max(Math.min(xOf(call.end, width), width) - left - 1, call === chosen ? 3 : 1)
      pen.fillStyle = color
      pen.fillRect(Math.min(left, width - length), call.lane * lane, length, lane - 1)
      drawnUntil[call.lane] = left + length
      const letters = Math.floor((length - 8) / 6.6)
      if (lane < 12 || letters < 3) return
      const { name } = call.fn
      pen.fillStyle = textColor
      pen.fillText(name.length > letters ? `${name.slice(0, letters - 1)}…` : name, left + 4, (call.lane + 0.5) * lane)
    }

    for (const call of all) {
      if (call.end < range.start || call.start > range.end) continue
      const isPlain = call.ending === 'returned' && !call.highlight
      if (isPlain && xOf(call.end, width) < drawnUntil[call.lane]) continue
      bar(call, call.highlight?.tone === 'notice' ? notice : isPlain ? plain : error, ink)
    }
    if (chosen) {
      bar(chosen, link, paper)
      // A short call is only a speck, so a line leads down to it.
      pen.fillStyle = link
      pen.fillRect(Math.min(xOf(chosen.start, width), width - 1), 0, 1, chosen.lane * lane)
    }
    fromLabel.textContent = range === whole ? '0' : timeOf(range.start - whole.start)
    toLabel.textContent = range === whole ? timeOf(whole.end - whole.start) : `+${timeOf(range.end - range.start)}`
  }

  function callAt({ offsetX, offsetY }) {
    const distanceTo = ({ start, end }) =>
      Math.max(xOf(start, canvas.clientWidth) - offsetX, offsetX - xOf(end, canvas.clientWidth), 0)
    const near = all.filter((call) => call.lane === Math.floor(offsetY / lane) && distanceTo(call) < 3)
    return near.sort((a, b) => distanceTo(a) - distanceTo(b))[0]
  }

  canvas.onclick = (event) => onPick(callAt(event))
  canvas.onmousemove = (event) => (canvas.title = callAt(event)?.head ?? '')
  new ResizeObserver(draw).observe(canvas)
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw)
  return {
    show(call) {
      chosen = call
      if (range !== whole && (call.end < range.start || call.start > range.end)) range = call
      draw()
    },
    zoom(isIn) {
      range = isIn ? chosen : whole
      draw()
    },
  }
}
