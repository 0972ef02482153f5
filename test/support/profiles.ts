// Builders of consistent profiles. Give only what a test is about: totals and lookup tables follow from it.
import type {
  Branch,
  Callee,
  Caller,
  FunctionInfo,
  Growth,
  Path,
  Paths,
  Profile,
  Recursion,
  Target,
  TestRun,
  TestShare,
  Thrown,
  Time,
  Variable,
} from '../../reporter/profile/model.ts'

const FILE = 'src/subject.ts'
const TEST_FILE = 'src/subject.test.ts'

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0)
const callsOf = (parts: { calls: number }[]) => sum(parts.map((part) => part.calls))

/** Takes `file#name` or a bare name, which then lives in `src/subject.ts`. */
function locate(idOrName: string) {
  const [, file = FILE, name] = /^(?:([^#]*\.[cm]?[jt]sx?)#)?(.*)$/s.exec(idOrName)!
  return { id: `${file}#${name}`, file, name: name.replace(/~\w+$/, '') }
}

/** `Account.open` is a public method, and any other name an exported function. */
export function functionInfo(idOrName: string, rest: Partial<FunctionInfo> = {}): FunctionInfo {
  const { id, file, name } = locate(idOrName)
  const className = /^([A-Z]\w*)\./.exec(name)?.[1]
  return {
    id,
    name,
    bareName: name.split('.').at(-1)!,
    ...(className && { className }),
    file,
    line: 1,
    visibility: className ? 'public' : 'exported',
    async: false,
    generator: false,
    parameters: [],
    typeModules: [],
    ...rest,
  }
}

/** A function of the project, unless `kind` says otherwise. */
export function caller(idOrName: string, calls: number, rest: Partial<Caller> = {}): Caller {
  const { id, file, name } = locate(idOrName)
  const kind = rest.kind ?? 'function'
  if (kind === 'function') return { kind, name, id, calls, sites: [{ file, line: 20, calls }], ...rest }
  return { kind, name: idOrName, calls, sites: [], ...rest }
}

export function testCaller(calls: number, file = TEST_FILE): Caller {
  return caller('test', calls, { kind: 'test', sites: [{ file, line: 5, calls }] })
}

/** A function of the project, unless `kind` says otherwise. */
export function callee(idOrName: string, calls: number, rest: Partial<Callee> = {}): Callee {
  const { id, name } = locate(idOrName)
  const kind = rest.kind ?? 'function'
  const identity = kind === 'function' ? { name, id } : { name: idOrName }
  return { kind, ...identity, calls, timeMs: 0, sites: [{ line: 2, calls }], ...rest }
}

export function builtin(name: string, calls: number, rest: Partial<Callee> = {}): Callee {
  return callee(name, calls, { kind: 'builtin', ...rest })
}

export function thrown(type: string, calls: number, rest: Partial<Thrown> = {}): Thrown {
  const errors = rest.errors ?? calls
  return { type, calls, errors, origins: [{ kind: 'throw', line: 2, errors }], ...rest }
}

export function testShare(name: string, calls: number, rest: Partial<TestShare> = {}): TestShare {
  return { name, file: TEST_FILE, calls, recursive: 0, deepest: 0, outgoing: 0, slowestMs: 0, throws: [], ...rest }
}

export function testRun(name: string, rest: Partial<TestRun> = {}): TestRun {
  return { name, file: TEST_FILE, titles: name.split(' > '), state: 'passed', attempts: 1, ...rest }
}

/** `outcomes` maps each label to its exact count. */
export function branch(text: string, outcomes: Record<string, number>, rest: Partial<Branch> = {}): Branch {
  return {
    line: 2,
    kind: 'condition',
    text,
    outcomes: Object.entries(outcomes).map(([label, count]) => ({ label, count, exact: true })),
    ...rest,
  }
}

/** `steps` are pairs of a branch's index and its outcome's. */
export function path(number: number, calls: number, steps: [number, number][] = [], rest: Partial<Path> = {}): Path {
  return {
    number: String(number),
    calls,
    start: 'entry',
    end: 'return',
    steps: steps.map(([branch, outcome]) => ({ branch, outcome })),
    lines: [2],
    ...rest,
  }
}

type Kinds = Partial<Record<Variable['kinds'][number]['kind'], number>>

/** `kinds` maps each kind to its count. The name `result` has the role of the result. */
export function variable(name: string, kinds: Kinds, rest: Partial<Variable> = {}): Variable {
  return {
    name,
    role: name === 'result' ? 'result' : 'parameter',
    seen: sum(Object.values(kinds)),
    kinds: Object.entries(kinds).map(([kind, count]) => ({ kind, count })) as Variable['kinds'],
    constant: false,
    classes: [],
    samples: [],
    ...rest,
  }
}

/** One call of each size, whose work and time are functions of the size. */
export function growth(name: string, sizes: number[], { work = () => 1, ms = () => 0, kind = 'array' }: any): Growth {
  const row = (size: number) => {
    const done = Math.round(work(size))
    return { smallest: size, largest: size, calls: 1, leastWork: done, mostWork: done, fastestMs: ms(size) }
  }
  return { name, kind, sizes: sizes.map(row) }
}

export function between(min: number, max: number): Variable['numbers'] {
  return { min, max, minRounded: false, maxRounded: false }
}

export type TargetParts = Partial<Omit<Target, 'recursion' | 'time' | 'paths' | 'values'>> & {
  recursion?: Partial<Recursion>
  time?: Partial<Time>
  paths?: Partial<Paths>
  values?: Partial<Target['values']>
}

/**
 * `calls` and `depths` follow from the callers and the recursion. Given `calls` alone, a test made the calls. Given
 * nothing, it was never called.
 */
export function target(idOrName = 'subject', parts: TargetParts = {}): Target {
  const { id, name } = locate(idOrName)
  const direct = parts.recursion?.direct ?? 0
  const through = parts.recursion?.through ?? []
  const indirect = parts.recursion?.indirect ?? callsOf(through)
  const recursive = direct + indirect
  const unexplained = (parts.calls ?? recursive) - recursive
  const callers = parts.callers ?? (unexplained > 0 ? [testCaller(unexplained)] : [])
  const calls = callsOf(callers) + recursive
  return {
    id,
    report: `${id.replaceAll(/\W+/g, '-')}.html`,
    source: { text: `function ${name.split('.').at(-1)}() {\n  work()\n  return done\n}`, firstLine: 1 },
    fingerprint: 'f0',
    calls,
    unfinished: 0,
    callers,
    estimatedCalls: 0,
    callees: [],
    uncountedLines: [],
    throws: [],
    tests: [],
    ...parts,
    recursion: {
      direct,
      indirect,
      depths: [calls - recursive, recursive].filter((count) => count > 0),
      depthCapped: false,
      sites: direct > 0 ? [{ line: 2, calls: direct }] : [],
      through: indirect > 0 ? [caller('helper', indirect)] : [],
      routes: [],
      unsure: 0,
      ...parts.recursion,
    },
    time: {
      totalMs: 0,
      selfMs: 0,
      waitingMs: 0,
      timedCalls: calls,
      atMostMs: parts.time?.totalMs ?? 0,
      noiseMs: 0,
      slowestMs: 0,
      histogram: [],
      ...parts.time,
    },
    paths: {
      possible: 0,
      taken: [],
      untracked: 0,
      interrupted: 0,
      unfollowed: 0,
      branches: [],
      loops: [],
      lines: [],
      ...parts.paths,
    },
    values: { variables: [], relations: [], ...parts.values },
  }
}

/** Adds to `functions` and `tests` whatever the targets mention and they lack. */
export function profile(targets: Target[] = [], parts: Partial<Omit<Profile, 'targets'>> = {}): Profile {
  const functions = new Map(parts.functions?.map((info) => [info.id, info]))
  const testKey = (test: TestRun | TestShare) => JSON.stringify([test.project, test.file, test.name])
  const tests = new Map(parts.tests?.map((test) => [testKey(test), test]))
  for (const each of targets) {
    for (const { id } of [each, ...each.callers, ...each.recursion.through, ...each.callees]) {
      if (id !== undefined && !functions.has(id)) functions.set(id, functionInfo(id))
    }
    for (const share of each.tests) {
      const { name, file, project } = share
      if (!tests.has(testKey(share))) tests.set(testKey(share), testRun(name, { file, ...(project && { project }) }))
    }
  }
  const gaps = parts.gaps ?? []
  return {
    version: 1,
    complete: gaps.length === 0,
    gaps,
    values: 'shapes',
    files: [],
    targets,
    ...parts,
    functions: [...functions.values()],
    tests: [...tests.values()],
  }
}
