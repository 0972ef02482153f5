// Runs the example workflows as they are written. The actions are stood in for, and `npm ci` has happened already.
import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { parse } from 'yaml'
import { REPOSITORY, userEnvironment } from '../support/install.ts'
import { createProject, finished } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { tokens } from './mock-github.ts'

export const WORKFLOWS = path.join(REPOSITORY, 'examples/workflows')

function lookUp(table, key) {
  if (!(key in table)) throw new Error(`This runner does not know "${key}".`)
  return table[key]
}

/** `artifacts` is a folder that outlives the workflow. Gives each job's log, summary and whether it failed. */
export async function runWorkflow(file, { github, origin, artifacts, event = 'pull_request', fromFork = false }) {
  const workflow = parse(fs.readFileSync(path.join(WORKFLOWS, file), 'utf8'))
  const results = []
  for (const job of Object.values(workflow.jobs)) {
    const shards = job.strategy?.matrix.shard ?? [undefined]
    for (const shard of shards) {
      const canWrite = !fromFork && (job.permissions ?? workflow.permissions)['pull-requests'] === 'write'
      const { GITHUB_TOKEN, ...actionsEnvironment } = github.environment({
        event,
        token: canWrite ? tokens.actions : tokens.readOnly,
      })
      const workspace = createProject().root
      const env = {
        ...actionsEnvironment,
        GITHUB_WORKSPACE: workspace,
        RUNNER_TEMP: scratchFolder(),
      }
      const context = {
        'github.token': GITHUB_TOKEN,
        'github.event.pull_request.head.sha || github.sha': github.pull.head.sha,
        "github.event.merge_group.base_sha || format('origin/{0}', github.base_ref)":
          event === 'merge_group' ? origin.git('rev-parse', 'main') : 'origin/main',
        'matrix.shard': shard,
        'strategy.job-total': shards.length,
        'runner.temp': env.RUNNER_TEMP,
      }
      const result = await runSteps(job.steps, { env, context, origin, artifacts })
      const summary = fs.existsSync(env.GITHUB_STEP_SUMMARY) ? fs.readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8') : ''
      results.push({ ...result, summary })
    }
  }
  return results
}

async function runSteps(steps, { env, context, origin, artifacts }) {
  const cwd = env.GITHUB_WORKSPACE
  const expand = (text) => text.replaceAll(/\$\{\{ (.*?) \}\}/g, (_, name) => lookUp(context, name))
  const copy = (from, to) => fs.cpSync(from, to, { recursive: true })
  const actions = {
    'actions/setup-node': () => {},
    'actions/checkout': ({ ref = 'main', 'fetch-depth': depth = 1 }) => {
      const history = depth === 0 ? [] : [`--depth=${depth}`, '--no-single-branch']
      origin.git('clone', ...history, `file://${origin.root}`, cwd)
      origin.git('-C', cwd, 'checkout', '--detach', ref === 'main' ? 'origin/main' : expand(ref))
    },
    'actions/upload-artifact': ({ name, path: from }) =>
      copy(path.resolve(cwd, from), path.join(artifacts, expand(name))),
    'actions/download-artifact': ({ name, pattern, path: to }) => {
      for (const each of fs.readdirSync(artifacts)) {
        if (each === name || (pattern && each.startsWith(pattern.replace('*', '')))) {
          copy(path.join(artifacts, each), path.resolve(cwd, expand(to)))
        }
      }
    },
  }

  let log = ''
  let failed = false
  for (const step of steps) {
    if (failed && !step.if?.includes('!cancelled()')) continue
    const needed = /hashFiles\('(.*?)'\)/.exec(step.if ?? '')?.[1]
    if (needed && !fs.existsSync(path.join(cwd, needed))) continue
    if (step.uses) lookUp(actions, step.uses.split('@')[0])(step.with)
    else if (!step.run.startsWith('npm ci')) {
      const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)]))
      const settings = { cwd, env: { ...userEnvironment(), npm_config_offline: 'true', ...env, ...own } }
      const { code, output } = await finished(spawn('bash', ['-e', '-c', step.run], settings))
      log += output
      failed ||= code !== 0
    }
  }
  return { log, failed }
}
