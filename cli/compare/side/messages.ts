// What `compare` and the process of one run say to each other. Paths are from the Vitest root.
import type { CallLog, OutcomeSettings } from '../../../plugin/protocol/outcomes.ts'
import type { Profile } from '../../../reporter/profile/model.ts'

/** Texts that Vite serves in place of those on disk. `null` is a file that does not exist in that version. */
export type Texts = Map<string, string | null>

export interface TestFile {
  file: string
  project: string
}

export const keyOfFile = ({ file, project }: TestFile): string => `${project}\0${file}`

/** Starts Vitest. */
export interface Start {
  vitestArguments: string[]
  targets: string[]
  /** Only the first run asks the configs for their targets and budgets, and answers with a survey. */
  isFirst: boolean
  /** Whether the survey must have the imports, even if no budget or named target calls for them. */
  needsImports: boolean
  /** A folder outside the project that Vite may serve. */
  readable?: string
}

export interface Survey {
  root: string
  testFiles: (TestFile & { setupFiles: string[]; isChosen: boolean })[]
  /** What each file imports, without dependencies. */
  imports: Map<string, string[]>
  /** Files whose imports cannot be known, so that they may load anything. */
  unknown: string[]
  /** The configs, the global set-ups and what those import. */
  configFiles: string[]
  /** Those that hold a target of the configs or of the command line. */
  targetFiles: string[]
  hasBudgets: boolean
  exclusions: string[]
  shard: { index: number; count: number } | undefined
}

/** Runs tests. The first run leaves it to Vitest to take its shard of them. */
export interface Order {
  testFiles: TestFile[]
  functions: { id: string; file: string }[]
  /** Every target that is not in `own` counts as shared. Without this, no outcome is logged. */
  outcomes?: Omit<OutcomeSettings, 'shared'>
  texts: Texts
  /** The files for which the answer has a hash of the compiled code. */
  differing: string[]
  /** After this long the run is cut short, since the other version may never end. */
  mostMs?: number
}

export interface TestResult {
  id: string
  /** With what was made from data. `name` is what may be stored. */
  fullName: string
  name: string
  line: number | undefined
  state: 'passed' | 'failed' | 'skipped'
}

export interface FileResult extends TestFile {
  /** `failed` is an error outside its tests. `lost` did not run to its end. */
  state: 'passed' | 'failed' | 'unloaded' | 'lost'
  tests: TestResult[]
  logs: CallLog[]
  profile: Profile
}

export interface Answer {
  root: string
  profile: Profile
  files: FileResult[]
  /** For each of the `differing` files that was loaded, hashes of what the compilers made of it. */
  compiled: Map<string, Set<string>>
  /** The files that imported one that does not exist in this version. */
  importersOfAbsent: string[]
  /** The files that Node loaded as they are on disk, past Vite. */
  nativeFiles: string[]
  ms: number
}

export interface Refusal {
  refusal: string
}
