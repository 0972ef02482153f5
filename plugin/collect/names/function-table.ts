import fs from 'node:fs'
import path from 'node:path'
import { obtain } from '../../../common/maps.ts'
import type { FunctionInfo } from '../../../reporter/profile/model.ts'
import { isFunction } from '../../targets/ast.ts'
import { descriptionOf } from '../../targets/doc-comment.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { modulesOfTypes, parametersOf, returnTypeOf, visibilityOf } from '../../targets/signature.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'

/** Describes each function of the project that a profile mentions. */
export class FunctionTable {
  readonly #root: string
  readonly #described = new Map<SourceFunction, FunctionInfo>()
  readonly #packages = new Map<string, string | undefined>()

  constructor(root: string) {
    this.#root = root
  }

  describe(source: SourceFile, entry: SourceFunction): FunctionInfo {
    return obtain(this.#described, entry, () => this.#describe(source, entry))
  }

  #describe(source: SourceFile, entry: SourceFunction): FunctionInfo {
    const { id, name, bareName, className } = entry
    const node = isFunction(entry.node) ? entry.node : undefined
    const parameters = (node ? parametersOf(source, node) : []).map(({ pattern: _, ...parameter }) => parameter)
    const returnType = node && returnTypeOf(source, node)
    return {
      id,
      name,
      bareName,
      className,
      file: source.file,
      line: lineAt(source, entry.start),
      package: this.#packageOf(path.dirname(path.resolve(this.#root, source.file))),
      visibility: visibilityOf(source, entry),
      async: node?.async ?? false,
      generator: node?.generator ?? false,
      parameters,
      returnType,
      description: descriptionOf(source, entry),
      typeModules: modulesOfTypes(source, [returnType, ...parameters.map(({ type }) => type)]),
    }
  }

  #packageOf(folder: string): string | undefined {
    return obtain(this.#packages, folder, () => {
      const manifest = path.join(folder, 'package.json')
      if (fs.existsSync(manifest)) return nameIn(manifest)
      return path.dirname(folder) === folder ? undefined : this.#packageOf(path.dirname(folder))
    })
  }
}

function nameIn(manifest: string): string | undefined {
  try {
    const { name } = JSON.parse(new TextDecoder().decode(fs.readFileSync(manifest))) as { name?: unknown }
    return typeof name === 'string' ? name : undefined
  } catch {
    // A template or a fixture, which no test loads, need not be JSON.
    return undefined
  }
}
