import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { scratchFolder } from '../support/scratch.ts'

export const tokens = {
  actions: 'ghs_actionsToken0123456789',
  readOnly: 'ghs_readOnlyToken0123456789',
  app: 'ghs_appToken0123456789',
  person: 'ghp_personToken0123456789',
}

const logins = {
  [tokens.actions]: 'github-actions[bot]',
  [tokens.readOnly]: 'github-actions[bot]',
  [tokens.app]: 'reports[bot]',
  [tokens.person]: 'maintainer',
}

const forbidden = [403, { message: 'Resource not accessible by integration' }]
const notFound = [404, { message: 'Not Found' }]

/** The part of GitHub's REST API that comments need, for the repository acme/shop, on loopback. */
export async function startMockGitHub() {
  const pull = { number: 7, state: 'open', head: { sha: 'a'.repeat(40), label: 'contributor:feature' } }
  const comments = []
  const requests = []
  /** Each answers the next request with its method. With `carriedOut`, the request takes effect all the same. */
  const faults = []
  let lastId = 0

  function addComment(login, body) {
    const id = ++lastId
    const html_url = `https://github.example/acme/shop/pull/7#issuecomment-${id}`
    comments.push({ id, body, html_url, user: login && { login } })
    return comments.at(-1)
  }

  function page(items, url) {
    const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100)
    const number = Number(url.searchParams.get('page') ?? 1)
    url.searchParams.set('page', String(number + 1))
    const headers = number * size < items.length ? { link: `<${url}>; rel="next"` } : {}
    return [200, items.slice((number - 1) * size, number * size), headers]
  }

  function answer(method, url, token, body) {
    const login = logins[token]
    if (!login) return [401, { message: 'Bad credentials' }]
    if (method !== 'GET' && token === tokens.readOnly) return forbidden
    if (body !== undefined && Array.from(body).length > 65_536) {
      return [422, { message: 'Validation Failed', errors: [{ message: 'Body is too long' }] }]
    }
    const route = `${method} ${url.pathname.replace('/api/v3', '').replace('/repos/acme/shop/', '')}`
    if (route === 'GET /user') return token === tokens.person ? [200, { login }] : forbidden
    if (route === 'GET pulls/7') return [200, pull]
    if (route === 'GET pulls') return page(url.searchParams.get('head') === pull.head.label ? [pull] : [], url)
    if (route === 'GET issues/7/comments') return page(comments, url)
    if (route === 'POST issues/7/comments') return [201, addComment(login, body)]
    // As on GitHub, a token that can write may change anyone's comment.
    const comment = comments.find(({ id }) => route.endsWith(` issues/comments/${id}`))
    if (comment && method === 'PATCH') return [200, Object.assign(comment, { body })]
    if (comment && method === 'DELETE') return [204, void comments.splice(comments.indexOf(comment), 1)]
    return notFound
  }

  const server = createServer(async (request, response) => {
    const { method, headers } = request
    const url = new URL(request.url, `http://${headers.host}`)
    const body = method === 'POST' || method === 'PATCH' ? (await json(request)).body : undefined
    const carryOut = () => answer(method, url, headers.authorization?.split(' ')[1], body)
    requests.push({ method, path: url.pathname, at: performance.now() })

    const index = faults.findIndex((fault) => fault.method === method)
    const [fault] = index < 0 ? [] : faults.splice(index, 1)
    if (fault?.carriedOut) carryOut()
    if (fault?.hangUp) return request.socket.destroy()
    const [status, data, extra] = fault ? [fault.status, { message: fault.message ?? '' }, fault.headers] : carryOut()
    response.writeHead(status, { 'content-type': 'application/json', ...extra }).end(JSON.stringify(data))
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })

  const events = {
    pull_request: () => ({ pull_request: pull }),
    push: () => ({}),
    merge_group: () => ({ merge_group: {} }),
    workflow_run: () => ({
      workflow_run: {
        id: 41,
        head_sha: pull.head.sha,
        head_branch: 'feature',
        head_repository: { owner: { login: 'contributor' } },
        pull_requests: [],
      },
    }),
  }

  /** The environment of one step of a job that the event started. */
  function environment({ event = 'pull_request', token = tokens.actions } = {}) {
    const folder = scratchFolder({ 'event.json': JSON.stringify(events[event]()) })
    return {
      GITHUB_API_URL: `http://127.0.0.1:${server.address().port}/api/v3`,
      GITHUB_SERVER_URL: 'https://github.example',
      GITHUB_REPOSITORY: 'acme/shop',
      GITHUB_EVENT_PATH: join(folder, 'event.json'),
      GITHUB_STEP_SUMMARY: join(folder, 'summary.md'),
      GITHUB_RUN_ID: '42',
      GITHUB_SHA: 'f'.repeat(40),
      GITHUB_TOKEN: token,
    }
  }

  const writes = () => requests.filter(({ method }) => method !== 'GET').map(({ method }) => method)
  return { pull, comments, requests, faults, addComment, environment, writes }
}
