import type { TestProject, Vite, Vitest } from 'vitest/node'
import { obtain } from '../../../common/maps.ts'
import { fromRoot } from './root.ts'

/** What each file imports, by path from the root and without dependencies. */
export type ImportGraph = Map<string, string[]>

type FileModule = Vite.EnvironmentModuleNode & { file: string }

/** The modules of a project's files and dependencies, in all its environments. */
export function allModulesOf(project: TestProject): FileModule[] {
  return [...new Set([project.vite, project.browser?.vite ?? project.vite])]
    .flatMap((server) => Object.values(server.environments))
    .flatMap(({ moduleGraph }) => [...moduleGraph.idToModuleMap.values()])
    .filter((module): module is FileModule => module.file !== null)
}

/** Those of its own files. */
export function modulesOf(project: TestProject): FileModule[] {
  return allModulesOf(project).filter(({ file }) => !file.includes('/node_modules/'))
}

/** Vitest restores this graph when it merges blobs. */
export function importGraph(vitest: Vitest): ImportGraph {
  const known = new Map<string, string>()
  const nameOf = (file: string): string => obtain(known, file, () => fromRoot(vitest, file))
  const graph: ImportGraph = new Map()
  for (const { file, importedModules } of new Set(vitest.projects.flatMap(modulesOf))) {
    const imported = [...importedModules].flatMap((module) => (module?.file ? nameOf(module.file) : []))
    obtain(graph, nameOf(file), () => []).push(...imported)
  }
  return graph
}

/** The given files, and all that they lead to. */
export function reachedFrom(files: string[], importsOf: (file: string) => string[] | undefined): Set<string> {
  const reached = new Set(files)
  for (const importer of reached) for (const imported of importsOf(importer) ?? []) reached.add(imported)
  return reached
}
