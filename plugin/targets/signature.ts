import type { Node } from 'oxc-parser'
import { closest, isWrittenFunction } from './ast.ts'
import type { FunctionNode } from './ast.ts'
import type { SourceFunction } from './functions.ts'
import { importsOf } from './imports.ts'
import { classOf } from './names.ts'
import { excerpt } from './source-file.ts'
import type { SourceFile } from './source-file.ts'

export interface Parameter {
  name: string
  type?: string
  pattern: Node
}

export type Visibility = 'exported' | 'public' | 'private' | 'local'

const LONGEST_TYPE = 200

const exportedNames = new WeakMap<SourceFile, Set<string>>()

export function parametersOf(source: SourceFile, node: FunctionNode): Parameter[] {
  return node.params.flatMap((written): Parameter[] => {
    const parameter = written.type === 'TSParameterProperty' ? written.parameter : written
    const pattern = parameter.type === 'AssignmentPattern' ? parameter.left : parameter
    if (pattern.type === 'Identifier' && pattern.name === 'this') return []
    const annotation = pattern.typeAnnotation as { start: number; typeAnnotation: Node } | null | undefined
    const name = excerpt(source, { start: pattern.start, end: annotation?.start ?? pattern.end }).trim()
    return [{ name, pattern, ...(annotation && { type: excerpt(source, annotation.typeAnnotation, LONGEST_TYPE) }) }]
  })
}

export function returnTypeOf(source: SourceFile, node: FunctionNode): string | undefined {
  return node.returnType ? excerpt(source, node.returnType.typeAnnotation, LONGEST_TYPE) : undefined
}

export function modulesOfTypes(source: SourceFile, types: (string | undefined)[]): string[] {
  const imports = importsOf(source)
  const words = types.join(' ').match(/[\p{ID_Continue}$]+/gu) ?? []
  return [...new Set(words.flatMap((word) => imports.get(word)?.from ?? []))].sort()
}

export function visibilityOf(source: SourceFile, { binding, name, bareName, role }: SourceFunction): Visibility {
  if (classOf(binding)) {
    const hidden = 'accessibility' in binding && binding.accessibility && binding.accessibility !== 'public'
    return hidden || bareName.includes('#') ? 'private' : 'public'
  }
  if (role !== 'named' || closest(binding, isWrittenFunction)) return 'local'
  const head = name.split('.')[0]
  const exported =
    binding.type === 'Program' ||
    binding.type === 'ExportDefaultDeclaration' ||
    closest(binding, ({ type }) => type.startsWith('Export')) !== undefined ||
    namesExportedBy(source).has(head)
  return exported ? 'exported' : 'local'
}

function namesExportedBy(source: SourceFile): Set<string> {
  if (!exportedNames.has(source)) {
    const exported = source.program.body.flatMap((statement): Node | Node[] => {
      if (statement.type === 'ExportDefaultDeclaration') return statement.declaration
      return statement.type === 'ExportNamedDeclaration' ? statement.specifiers.map(({ local }) => local) : []
    })
    exportedNames.set(source, new Set(exported.flatMap((node) => (node.type === 'Identifier' ? node.name : []))))
  }
  return exportedNames.get(source)!
}
