import type { FunctionInfo } from '../../../reporter/profile/model.ts'
import type { ModulePlan } from '../../instrument/index.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import type { ExecutedCode } from './executed-code.ts'
import type { FunctionTable } from './function-table.ts'

/** All that is needed to give names to the positions and sightings in one test file's recording. */
export class Context {
  readonly testFile: string
  readonly code: ExecutedCode
  readonly mentioned = new Set<FunctionInfo>()
  readonly planOf: (moduleKey: string) => ModulePlan | undefined
  readonly #functions: FunctionTable

  constructor(testFile: string, code: ExecutedCode, functions: FunctionTable, planOf: Context['planOf']) {
    this.testFile = testFile
    this.code = code
    this.#functions = functions
    this.planOf = planOf
  }

  /** Adds a function to the profile's table, and returns its id. */
  mention(source: SourceFile, entry: SourceFunction): string {
    this.mentioned.add(this.#functions.describe(source, entry))
    return entry.id
  }
}
