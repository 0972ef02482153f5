import type { Program } from 'oxc-parser'
import { topLevelOf } from './ast.ts'

export interface Import {
  from: string
  /** The name that the other module gives it, `default`, or `*` for a namespace. */
  name: string
}

const known = new WeakMap<Program, Map<string, Import>>()

/** A file's imports by their local names. */
export function importsOf({ program }: { program: Program }): Map<string, Import> {
  let imports = known.get(program)
  if (imports) return imports
  known.set(program, (imports = new Map()))
  for (const statement of topLevelOf(program)) {
    if (statement.type !== 'ImportDeclaration') continue
    for (const specifier of statement.specifiers) {
      let name = specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*'
      if (specifier.type === 'ImportSpecifier') {
        name = specifier.imported.type === 'Identifier' ? specifier.imported.name : specifier.imported.value
      }
      imports.set(specifier.local.name, { from: statement.source.value, name })
    }
  }
  return imports
}

/** The relative paths that a text imports or requires, found without parsing it. */
export function importedPaths(text: string): string[] {
  return Array.from(
    text.matchAll(/\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n\0]*)["']/g),
    (match) => match[1],
  )
}
