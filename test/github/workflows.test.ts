import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import net from 'node:net'
import path from 'node:path'
import { pipeline } from 'node:stream'
import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { expect, onTestFinished, test } from 'vitest'
import { repositoryIn } from '../changes/repository.ts'
import { cheaperBulk, shop, slowerTotal, stricterPrices } from '../changes/shop.ts'
import { REPOSITORY } from '../support/install.ts'
import { config, createProject } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { startMockGitHub, tokens } from './mock-github.ts'
import { runWorkflow, WORKFLOWS } from './runner.ts'

async function openPullRequest(files = shop) {
  const github = await startMockGitHub()
  const origin = repositoryIn(scratchFolder())
  origin.commit(files)
  origin.git('switch', '--create', 'feature')
  const artifacts = scratchFolder()
  return {
    github,
    artifacts,
    push: (edits) => (github.pull.head.sha = origin.commit(edits)),
    run: (file, settings?) => runWorkflow(file, { github, origin, artifacts, ...settings }),
    ours: () => github.comments.filter(({ user }) => user?.login === 'github-actions[bot]').map(({ body }) => body),
  }
}

const withoutAddresses = (text) =>
  text
    .replace(/^<!--.*\n/, '')
    .replaceAll(/\]\(https:\S*?\)/g, ']')
    .trim()
const now = { 'retry-after': '0' }

test('the workflows are clean under actionlint', ({ skip }) => {
  const files = fs.readdirSync(WORKFLOWS).filter((name) => name.endsWith('.yml'))
  const { error, stdout, status } = spawnSync('actionlint', files, { cwd: WORKFLOWS, encoding: 'utf8' })
  if (error && process.env.CER_NO_SKIP !== '1') skip('actionlint is not on PATH')
  expect({ error, stdout, status, files: files.length }).toEqual({ stdout: '', status: 0, files: 4 })
})

test('after three pushes and a troubled GitHub, the simple workflow leaves one correct comment', async () => {
  const { github, push, run, ours } = await openPullRequest()
  for (let i = 0; i < 150; i++) github.addComment(i % 9 ? 'reviewer' : null, 'Hm.')

  push(cheaperBulk)
  github.faults.push(
    { method: 'GET', status: 429, headers: now },
    { method: 'POST', status: 502, carriedOut: true, headers: now },
  )
  const [first] = await run('simple.yml')
  expect(first.failed, first.log).toBe(false)
  expect(ours()).toEqual([expect.stringContaining('Behaviour changed')])
  const quotation = { ...github.addComment('reviewer', ours()[0]) }

  push({ 'src/prices.ts': shop['src/prices.ts'], 'src/cart.ts': shop['src/cart.ts'] })
  github.faults.push({
    method: 'PATCH',
    status: 403,
    message: 'You have exceeded a secondary rate limit',
    headers: now,
  })
  const [second] = await run('simple.yml')
  expect(ours()).toEqual([expect.stringContaining('Nothing that runs differs.')])

  const sha = push({ ...cheaperBulk, ...stricterPrices })
  github.faults.push({ method: 'GET', status: 500, headers: now })
  const [third] = await run('simple.yml')
  const [comment, ...more] = ours()
  expect(more).toEqual([])
  expect(github.faults).toEqual([])
  expect(github.comments.at(-1)).toEqual(quotation)
  expect(comment).toContain(`(https://github.example/acme/shop/blob/${sha}/src/cart.ts#L8-L15)`)
  expect(comment).toContain('(https://github.example/acme/shop/actions/runs/42)')
  expect(comment).toContain(third.summary.trim())
  expect(first.log + second.log + third.log).not.toContain(tokens.actions)

  const shownIn = (file) =>
    /<!-- comment -->(.*)<!-- end of comment -->/s.exec(fs.readFileSync(path.join(REPOSITORY, file), 'utf8'))[1]
  const wordsOf = (markdown) =>
    markdown
      .replaceAll(/^>|[[\]]|-+|\u200b|\b[\da-f]{7,12}\b/gm, '')
      .replaceAll(/\s+/g, ' ')
      .trim()
  expect(wordsOf(shownIn('docs/ci.md'))).toBe(wordsOf(withoutAddresses(comment)))
  expect(wordsOf(withoutAddresses(comment))).toContain(wordsOf(shownIn('README.md')))
})

test('a push that changes no behaviour starts no comment', async () => {
  const { github, push, run } = await openPullRequest()
  push({ 'src/cart.ts': shop['src/cart.ts'].replaceAll('sum', 'amount') })
  const [{ failed, log, summary }] = await run('simple.yml')
  expect(log).toContain('nothing to say')
  expect(summary).toContain('No difference was seen.')
  expect([failed, github.writes()]).toEqual([false, []])
})

test('the sharded workflow says what one machine says, and both fail on a budget', async () => {
  const budgets = { total: { maxGrowthPercent: 100 } }
  const { push, run, ours } = await openPullRequest({ ...shop, 'vitest.config.mjs': config({ budgets }) })
  push({
    ...slowerTotal,
    ...stricterPrices,
    'test/a.test.ts': shop['test/prices.test.ts'],
    'test/b.test.ts': stricterPrices['test/cart.test.ts'],
  })
  const jobs = await run('sharded.yml')
  expect(jobs.map(({ failed }) => failed)).toEqual([false, false, true])
  const sharded = ours()
  expect(sharded).toEqual([
    expect.stringContaining('`total` made 36 calls instead of 4 on the same tests, but its budget is'),
  ])
  expect(await run('simple.yml')).toMatchObject([{ failed: true, log: expect.stringContaining('Already up to date') }])
})

test('in a merge queue, the report goes to the summary', async () => {
  const { push, run, ours } = await openPullRequest()
  push(stricterPrices)
  const [{ failed, log, summary }] = await run('simple.yml', { event: 'merge_group' })
  expect([failed, ours()], log).toEqual([false, []])
  expect(summary).toContain('Behaviour changed.')
})

test('a comment goes through the proxy of the environment, and links from the top of the repository', async () => {
  const github = await startMockGitHub()
  const tunnels = []
  const proxy = http.createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url)
    const onward = net.connect(Number(url.split(':')[1]), '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'))
    pipeline(socket, onward, socket, () => {})
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  const project = createProject({ files: shop, options: { targets: ['total'] } })
  repositoryIn(project.root)
  await project.record()
  const http_proxy = `http://127.0.0.1:${proxy.address().port}`
  const env = {
    ...github.environment(),
    GITHUB_WORKSPACE: path.dirname(project.root),
    http_proxy,
    no_proxy: 'elsewhere.invalid',
  }
  await project.cli(['comment'], { env })
  expect(tunnels).toContain(new URL(env.GITHUB_API_URL).host)
  expect(github.comments[0].body).toContain(`/blob/${github.pull.head.sha}/src/cart.ts#L8-L12`)
})

test('from a fork, the simple workflow falls back to the summary', async () => {
  const { push, run, ours } = await openPullRequest()
  push(cheaperBulk)
  const [{ failed, log, summary }] = await run('simple.yml', { fromFork: true })
  expect(log).toMatch(/the token is read-only.*The report is in the job summary/)
  expect(summary).toContain('Behaviour changed.')
  expect([failed, ours()]).toEqual([false, []])
})

test("the fork-safe pair comments, and an artifact's text stays text", async () => {
  const { github, artifacts, push, run, ours } = await openPullRequest()
  push(cheaperBulk)
  await run('fork-safe-record.yml', { fromFork: true })
  const comment = () => run('fork-safe-comment.yml', { event: 'workflow_run' })
  await comment()
  expect(ours()).toEqual([expect.stringMatching(/Behaviour changed.*actions\/runs\/41/s)])

  const file = path.join(artifacts, 'cer-report/profile.json')
  const markup = '` @maintainer | </details><img src=x>\n\n# [a](https://example.org) #1'
  const profile = JSON.parse(fs.readFileSync(file, 'utf8'))
  const withMarkup = (data) => {
    for (const [key, value] of Object.entries(data)) {
      if (typeof value === 'object') withMarkup(value)
      else if (/^(?:name|file|text|outcome|path|parameter|className|callee|binding|\w+Commit)$/.test(key))
        data[key] = markup + (value as string)
    }
  }
  withMarkup(profile.evidence)
  profile.evidence.gaps = [
    { kind: 'no-data', subject: markup },
    { kind: 'not-run', subject: 'x'.repeat(70_000) },
  ]
  fs.writeFileSync(file, JSON.stringify(profile))
  expect(await comment()).toMatchObject([{ failed: false }])
  const html = micromark(ours()[0], { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] })
  expect(html).toContain('@maintainer')
  expect(html).toContain('did not fit')
  expect(html.replaceAll(/<code>.*?<\/code>/g, '')).not.toMatch(/@maintainer|<img|<h1|href="https:\/\/example.org/)

  fs.writeFileSync(file, '{ "version": 1, "targets": "none" }')
  const writes = github.writes().length
  expect(await comment()).toMatchObject([{ failed: true, log: expect.stringContaining('Cannot read') }])
  expect(github.writes()).toHaveLength(writes)
})

test('with no base, the comment has the summaries; --dry-run prints it and needs no GitHub', async () => {
  const github = await startMockGitHub()
  const project = createProject({ files: shop, options: { targets: ['total', 'isEmpty', 'priceOf'] } })
  await project.record()
  const { GITHUB_API_URL } = github.environment()
  const { stdout } = await project.cli(['comment', '--dry-run'], { env: { GITHUB_API_URL } })
  expect(stdout).toMatch(/`isEmpty` was never called.*`total` was called twice/s)
  expect(stdout).not.toContain('.html')

  const env = { ...github.environment(), GITHUB_WORKSPACE: path.dirname(project.root) }
  const dryRun = await project.cli(['comment', '--name', 'unit', '--dry-run'], { env })
  expect(github.requests).toEqual([])
  await project.cli(['comment', '--name', 'unit'], { env })
  expect(github.comments.map(({ body }) => body)).toEqual([dryRun.stdout.trim()])
  expect(dryRun.stdout).toContain(`/${encodeURIComponent(path.basename(project.root))}/src/cart.ts#L8-L12`)

  github.faults.push({ method: 'POST', status: 422, message: 'Validation Failed' })
  expect(await project.cli(['comment'], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('422 Validation Failed'),
  })
})
