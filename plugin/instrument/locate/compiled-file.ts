import type { Node, Program } from 'oxc-parser'
import { isImplicit, walk } from '../../targets/ast.ts'
import { isCompiledSetup } from '../../targets/component.ts'
import { lineStartsOf, parse } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import { findTooDeep } from '../analyse/nesting.ts'

/** What the user's compilers have made of a file. */
export interface CompiledCode {
  text: string
  /** The source map from here back to the source. Making it takes time, and most files need none. */
  readMap: () => object
  /** Whether V8's coverage will read the edited code. */
  meetsV8Coverage?: boolean
}

export interface CompiledFile extends CompiledCode {
  program: Program
  lineStarts: number[]
  /** The functions that must not be edited. */
  tooDeep: Set<Node>
  /** The function that stands for the source's setup script. */
  setup: Node | undefined
}

export function parseCompiled(source: SourceFile, code: CompiledCode): CompiledFile {
  const { text } = code
  const { program, syntaxError } = text === source.text ? source : parse(text, 'js')
  if (syntaxError !== undefined) throw new SyntaxError(syntaxError)
  const tooDeep = findTooDeep(program)
  let setup: Node | undefined
  if (source.program.body.some(isImplicit)) {
    walk(program, (node) => {
      if (isCompiledSetup(node)) setup ??= node
    })
  }
  return { ...code, program, lineStarts: lineStartsOf(text), tooDeep, setup }
}
