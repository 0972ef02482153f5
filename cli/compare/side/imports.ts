// What the test files import, found without running them. Vite's own transform tells, so aliases, globs and the
// imports that plugins add all count.
import fs from 'node:fs'
import path from 'node:path'
import type { TestProject, TestSpecification, Vite } from 'vitest/node'
import { obtain } from '../../../common/maps.ts'
import { relativePath } from '../../../plugin/targets/file-names.ts'
import { importedPaths } from '../../../plugin/targets/imports.ts'
import type { Survey } from './messages.ts'

/** An import of a path that is worked out at run time, or a `require` under any name. */
const COMPUTED_IMPORT =
  /__vite_ssr_dynamic_import__\((?!\s*(["'`])[^"'`$]*\1\s*[,)])|\bcreateRequire\b|\brequire\((?!["')])/
const NO_IMPORTS = /\.(?:css|s[ac]ss|less|styl|json)(?:$|\?)/

export async function findImports(
  root: string,
  specs: TestSpecification[],
): Promise<Pick<Survey, 'imports' | 'unknown'>> {
  const imports = new Map<string, string[]>()
  const unknown = new Set<string>()
  const visited = new Map<Vite.DevEnvironment, Set<string>>()
  const nameOf = (id: string): string => (path.isAbsolute(id) ? relativePath(root, id.split('?', 1)[0]) : id)

  async function visit(environment: Vite.DevEnvironment, id: string): Promise<void> {
    const seen = obtain(visited, environment, () => new Set())
    if (seen.has(id)) return
    seen.add(id)
    const known = obtain(imports, nameOf(id), () => [])
    if (NO_IMPORTS.test(id)) return
    const found = await importsOf(environment, id).catch(() => undefined)
    if (!found || found.isComputed) unknown.add(nameOf(id))
    const own = found?.ids.filter((each) => !each.includes('/node_modules/')) ?? []
    known.push(...own.map(nameOf))
    await Promise.all(own.map((each) => visit(environment, each)))
  }

  for (const { project, moduleId } of specs) {
    for (const id of [...ownSetupFiles(project), moduleId]) await visit(project.vite.environments.ssr, id)
  }
  // Those modules were made before the targets were known.
  for (const environment of visited.keys()) environment.moduleGraph.invalidateAll()
  return { imports, unknown: [...unknown] }
}

export function ownSetupFiles({ config }: TestProject): string[] {
  return config.setupFiles.filter((file) => !/\/node_modules\/|\/dist\/setup\.js(?:\?|$)/.test(file))
}

async function importsOf(
  environment: Vite.DevEnvironment,
  id: string,
): Promise<{ ids: string[]; isComputed: boolean }> {
  const { code = '' } = (await environment.transformRequest(id)) ?? {}
  const imported = [...(environment.moduleGraph.getModuleById(id)?.importedModules ?? [])]
  // Vite does not follow `require`, nor the path in `vi.importActual`.
  const written = importedPaths(code.replaceAll(/\bimport(?:Actual|Mock)\b/g, 'import'))
  const resolved = await Promise.all(written.map((each) => environment.pluginContainer.resolveId(each, id)))
  const ids = [...imported, ...resolved].flatMap((each) => each?.id ?? [])
  const isModule = (each: string): boolean => /^\0|^virtual:/.test(each) || fs.existsSync(each.split('?', 1)[0])
  return { ids: ids.filter(isModule), isComputed: COMPUTED_IMPORT.test(code) }
}
