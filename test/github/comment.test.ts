import { readFileSync, statSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { commentBody, postComment } from '../../reporter/github/comment.ts'
import { fit } from '../../reporter/github/draft.ts'
import { appendJobSummary } from '../../reporter/github/job-summary.ts'
import { linesUrl, readJob } from '../../reporter/github/job.ts'
import { startMockGitHub, tokens } from './mock-github.ts'

const draft = (opening, items = []) => ({ opening, items, closing: (dropped) => (dropped ? `${dropped} more` : '') })
const saying = (text, more) => ({ name: 'default', draft: draft(text), newsworthy: true, ...more })
const post = (github, comment, step) => postComment(readJob(github.environment(step)), comment)
const texts = (github) => github.comments.map(({ body }) => body.split('\n').at(-1))
const now = { 'retry-after': '0' }

describe('one comment, kept up to date', () => {
  test.for(['actions', 'person'])('with the token of %s', async (owner) => {
    const github = await startMockGitHub()
    const kinds = []
    for (const text of ['first', 'second', 'second']) {
      kinds.push((await post(github, saying(text), { token: tokens[owner] })).kind)
    }
    expect(kinds).toEqual(['created', 'updated', 'current'])
    expect(github.writes()).toEqual(['POST', 'PATCH'])
    expect(texts(github)).toEqual(['second'])
  })

  test('an app learns which login to pass, and then finds its comment', async () => {
    const github = await startMockGitHub()
    const { author } = await post(github, saying('first'), { token: tokens.app })
    expect(author).toBe('reports[bot]')
    await post(github, saying('second', { author }), { token: tokens.app })
    expect(texts(github)).toEqual(['second'])
  })

  test('is found on the third page, past deleted users', async () => {
    const github = await startMockGitHub()
    for (let i = 0; i < 230; i++) github.addComment(i % 2 ? 'reviewer' : null, 'hm')
    await post(github, saying('first'))
    await post(github, saying('second'))
    expect(texts(github).slice(229)).toEqual(['hm', 'second'])
  })

  test('copies and quotations of it are left alone', async () => {
    const github = await startMockGitHub()
    const copy = commentBody(saying('copy'))
    github.addComment('reviewer', copy)
    github.addComment('other[bot]', copy)
    github.addComment('github-actions[bot]', `> ${copy}`)
    await post(github, saying('ours'))
    expect(texts(github)).toEqual(['copy', 'copy', 'copy', 'ours'])
  })

  test('reports with different names stay apart', async () => {
    const github = await startMockGitHub()
    const names = ['unit', 'unit 2', 'unit -->']
    for (const round of ['old', 'new']) {
      for (const name of names) await post(github, saying(`${round} ${name}`, { name }))
    }
    expect(texts(github)).toEqual(names.map((name) => `new ${name}`))
  })

  test('a twin from a simultaneous run is removed', async () => {
    const github = await startMockGitHub()
    for (const text of ['one', 'two']) github.addComment('github-actions[bot]', commentBody(saying(text)))
    await post(github, saying('three'))
    expect(texts(github)).toEqual(['three'])
  })

  test('with nothing to say, none is started but an old one is corrected', async () => {
    const github = await startMockGitHub()
    const quiet = saying('no change', { newsworthy: false })
    expect(await post(github, quiet)).toEqual({ kind: 'nothing-to-say' })
    expect(github.comments).toEqual([])
    await post(github, saying('a change'))
    await post(github, quiet)
    expect(texts(github)).toEqual(['no change'])
  })
})

describe('which pull request', () => {
  test("after a fork's run it is found by its branch", async () => {
    const github = await startMockGitHub()
    expect((await post(github, saying('hello'), { event: 'workflow_run' })).kind).toBe('created')
  })

  test.for(['pull_request', 'workflow_run'])('a %s run for an earlier push writes nothing', async (event) => {
    const github = await startMockGitHub()
    const job = readJob(github.environment({ event }))
    github.pull.head.sha = 'b'.repeat(40)
    expect(await postComment(job, saying('stale'))).toEqual({ kind: 'outdated' })
    expect(github.writes()).toEqual([])
  })

  test('a push has none', async () => {
    const github = await startMockGitHub()
    expect(await post(github, saying('hello'), { event: 'push' })).toEqual({ kind: 'no-pull-request' })
  })

  test('the address of the API is never assumed', async () => {
    const github = await startMockGitHub()
    expect(() => readJob({ ...github.environment(), GITHUB_API_URL: '' })).toThrow('GITHUB_API_URL is not set')
  })

  test('links stay inside the repository', async () => {
    const job = readJob((await startMockGitHub()).environment())
    expect(linesUrl(job, 'src/é #1.ts', 3, 9)).toBe(
      `https://github.example/acme/shop/blob/${job.headSha}/src/%C3%A9%20%231.ts#L3-L9`,
    )
    expect(linesUrl(job, '../../../../other/repo', 1, 1)).toBeUndefined()
  })
})

describe('when GitHub refuses', () => {
  test.for([403, 429])('%i with retry-after is waited out', async (status) => {
    const github = await startMockGitHub()
    github.faults.push({ method: 'POST', status, headers: { 'retry-after': '1' } })
    expect((await post(github, saying('hello'))).kind).toBe('created')
    const refused = github.requests.findIndex(({ method }) => method === 'POST')
    // A lower bound, which a slow machine cannot break.
    expect(github.requests[refused + 1].at - github.requests[refused].at).toBeGreaterThan(990)
  })

  test.for([{ status: 502, headers: now }, { hangUp: true }])('a lost answer (%j) posts nothing twice', async (how) => {
    const github = await startMockGitHub()
    github.faults.push({ method: 'POST', carriedOut: true, ...how })
    await post(github, saying('hello'))
    expect(texts(github)).toEqual(['hello'])
  })

  test('an outage is given up on after four tries, without an error', async () => {
    const github = await startMockGitHub()
    for (let i = 0; i < 9; i++) github.faults.push({ method: 'GET', status: 503, message: 'Down', headers: now })
    expect(await post(github, saying('hello'))).toEqual({ kind: 'unavailable', reason: '503 Down' })
    expect(github.requests).toHaveLength(4)
  })

  test('a quota that returns in an hour is not waited for', async () => {
    const github = await startMockGitHub()
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 3600) }
    github.faults.push({ method: 'GET', status: 403, headers })
    expect((await post(github, saying('hello'))).kind).toBe('unavailable')
  })

  test('a read-only token is no error, and is not retried', async () => {
    const github = await startMockGitHub()
    expect((await post(github, saying('hello'), { token: tokens.readOnly })).kind).toBe('read-only')
    expect(github.writes()).toEqual(['POST'])
  })

  test('other refusals are errors that do not show the token', async () => {
    const github = await startMockGitHub()
    await expect(post(github, saying('hello'), { token: 'wrong' })).rejects.toThrow('401 Bad credentials')
    github.faults.push({ method: 'POST', status: 422, message: `Cannot use ${tokens.actions}` })
    await expect(post(github, saying('hello'))).rejects.toThrow(/422 Cannot use \*\*\*$/)
  })
})

describe('odd surroundings', () => {
  async function environmentWith(event) {
    const env = (await startMockGitHub()).environment()
    writeFileSync(env.GITHUB_EVENT_PATH, JSON.stringify(event))
    return env
  }

  test('a run whose fork has been deleted belongs to no pull request', async () => {
    const env = await environmentWith({
      workflow_run: { id: 1, head_sha: 'a', head_branch: null, head_repository: null },
    })
    expect(await postComment(readJob(env), saying('hello'))).toEqual({ kind: 'no-pull-request' })
  })

  test.for([[null], [{ pull_request: {} }]])('the event %j is refused by name', async ([event]) => {
    const env = await environmentWith(event)
    expect(() => readJob(env)).toThrow(`Cannot read the event in ${env.GITHUB_EVENT_PATH}`)
  })

  test('a job summary that cannot be written is named', async () => {
    const file = `${(await startMockGitHub()).environment().GITHUB_EVENT_PATH}/summary`
    expect(() => appendJobSummary(file, draft('verdict'))).toThrow(`Cannot write the job summary to ${file}`)
  })

  test('a path with half a character gets no link', async () => {
    expect(linesUrl(readJob((await startMockGitHub()).environment()), 'a\uD800.ts', 1, 2)).toBeUndefined()
  })
})

describe('size', () => {
  const items = Array.from({ length: 4000 }, (_, i) => `<details>${i} ${'█'.repeat(100)}</details>`)

  test('a long comment loses whole items, and says how many', async () => {
    const github = await startMockGitHub()
    await post(github, saying('', { draft: draft('verdict', items) }))
    const [, ...kept] = github.comments[0].body.split('\n\n')
    const closing = kept.pop()
    expect(kept.length).toBeGreaterThan(500)
    expect(kept).toEqual(items.slice(0, kept.length))
    expect(closing).toBe(`${4000 - kept.length} more`)
  })

  test('the job summary is measured in bytes, with what the step wrote before', async () => {
    const file = (await startMockGitHub()).environment().GITHUB_STEP_SUMMARY
    writeFileSync(file, 'x'.repeat(500_000))
    appendJobSummary(file, draft('verdict', items))
    expect(statSync(file).size).toBeLessThanOrEqual(2 ** 20)
    expect(statSync(file).size).toBeGreaterThan(2 ** 20 - 400)
    expect(readFileSync(file, 'utf8')).toMatch(/^x+verdict\n/)
  })

  test('any draft fits, and every item is either kept or counted', () => {
    const property = fc.property(fc.array(fc.integer({ min: 1, max: 60 })), fc.nat(200), (lengths, room) => {
      const all = lengths.map((length) => 'i'.repeat(length))
      const text = fit(draft('start', all), 20 + room, (part) => part.length)
      expect(text.length).toBeLessThanOrEqual(20 + room)
      expect((text.match(/i+/g)?.length ?? 0) + Number(text.match(/(\d+) more/)?.[1] ?? 0)).toBe(all.length)
    })
    fc.assert(property, { seed: 1 })
  })
})
