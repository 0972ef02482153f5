import type { Workspace } from './workspace.ts'

export interface Size {
  functions: number
  functionsPerFile: number
  tests: number
}

const range = (length: number): number[] => Array.from({ length }, (_, index) => index)

/** Ten lines, with a branch, a loop and two callees. */
const functionText = (index: number): string => `export function step${index}(items: number[], limit: number): number {
  let total = ${index}
  for (const item of items) {
    if (item > limit) continue
    total += Math.abs(item)
  }
  return total > 10 ? Math.min(total, limit) : total
}

`

/** Writes a project of the given size, in which the tests call every function. */
export function generate(workspace: Workspace, { functions, functionsPerFile, tests }: Size): void {
  const files = range(Math.ceil(functions / functionsPerFile))
  for (const file of files) {
    const steps = range(functionsPerFile).map((index) => `${functionText(file * functionsPerFile + index)}\n`)
    workspace.write(`src/part${file}.ts`, steps.join(''))
  }
  workspace.write(
    'all.test.ts',
    `import { expect, test } from 'vitest'
${files.map((file) => `import * as part${file} from './src/part${file}'`).join('\n')}
const all = [${files.map((file) => `part${file}`).join(', ')}].flatMap(Object.values)
const share = Math.ceil(all.length / ${tests})
test.for(Array.from({ length: ${tests} }, (_, index) => index))('case %i', (index) => {
  for (let next = 0; next < share; next++) expect(all[(index * share + next) % all.length]([1, -2, index], 50)).toBeTypeOf('number')
})
`,
  )
}
