import type { TestProject, Vite, Vitest } from 'vitest/node'
import { obtain } from '../../../common/maps.ts'
import { relativePath } from '../../targets/file-names.ts'

/** What each file imports, by path from the root and without dependencies. */
export type ImportGraph = Map<string, string[]>

/** The modules of a project's own files, in all its environments. */
export function modulesOf(project: TestProject): (Vite.EnvironmentModuleNode & { file: string })[] {
  return [...new Set([project.vite, project.browser?.vite ?? project.vite])]
    .flatMap((server) => Object.values(server.environments))
    .flatMap(({ moduleGraph }) => [...moduleGraph.idToModuleMap.values()])
    .filter((module): module is typeof module & { file: string } => module.file?.includes('/node_modules/') === false)
}

/** Vitest restores this graph when it merges blobs. */
export function importGraph(vitest: Vitest): ImportGraph {
  const known = new Map<string, string>()
  const fromRoot = (file: string): string => obtain(known, file, () => relativePath(vitest.config.root, file))
  const graph: ImportGraph = new Map()
  for (const { file, importedModules } of new Set(vitest.projects.flatMap(modulesOf))) {
    const imported = [...importedModules].flatMap((module) => (module?.file ? fromRoot(module.file) : []))
    obtain(graph, fromRoot(file), () => []).push(...imported)
  }
  return graph
}

/** The given files, and all that they lead to. */
export function reachedFrom(files: string[], importsOf: (file: string) => string[] | undefined): Set<string> {
  const reached = new Set(files)
  for (const importer of reached) for (const imported of importsOf(importer) ?? []) reached.add(imported)
  return reached
}
