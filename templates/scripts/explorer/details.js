// The chosen call: its values, and its source with what it did beside each line.
const MOST_ON_A_LINE = 6

function showDetails(view, call) {
  const { fn, ending, lost } = call
  const nameAt = (index) => fn.parameters[Math.min(index, fn.parameters.length - 1)] || `argument ${index + 1}`
  const values = [
    ...(call.receiver ? [['this', call.receiver]] : []),
    ...call.args.map((value, index) => [nameAt(index), value]),
    ...(ending === 'unfinished' ? [] : [[ending, call.value, ending]]),
  ]
  const listing = element('div', 'listing', ...fn.source.map((html, index) => sourceLine(call, fn.line + index, html)))
  view.replaceChildren(
    element('p', 'name', element('code', '', fn.name)),
    element(
      'p',
      'where',
      `${fn.file}:${fn.line} · ${timeOf(call.end - call.start)} · ${countOf(fn.calls, 'call')} in this test`,
    ),
    element(
      'dl',
      '',
      ...values.flatMap(([name, value, kind]) => [element('dt', '', name), element('dd', kind, value)]),
    ),
    listing,
  )
  if (lost > 0)
    view.append(element('p', 'where', `Not kept: ${lost.toLocaleString('en')} of its choices and assignments.`))
  const lit = listing.querySelector('.lit')
  view.scrollTop = lit ? lit.offsetTop - view.clientHeight * 0.6 : 0
}

function sourceLine({ visits, suspectLine }, line, html) {
  const said = visits.filter(([at]) => at === line).map(([, text]) => text)
  const left = said.length - MOST_ON_A_LINE
  if (left > 1) said.splice(MOST_ON_A_LINE - 2, left, `${left} more`)
  const source = element('span')
  // The page's writer has escaped it.
  source.innerHTML = html
  const code = element('code', '', source, ...said.map((text) => element('samp', '', text)))
  code.style.setProperty('--in', Math.max(source.textContent.replaceAll('\t', '  ').search(/\S/), 0))
  return element('div', line === suspectLine ? 'lit' : '', element('b', '', String(line)), code)
}
