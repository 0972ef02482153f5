// Vitest gives extra plugins to the root config only, and a project that is named by path can take none.
// So each such project becomes an inline one that extends its own config file, and keeps its name.
import fs from 'node:fs'
import path from 'node:path'
import { globSync, isDynamicPattern } from 'tinyglobby'
import type { ConfigEnv, InlineConfig, Plugin, PluginOption } from 'vite'
import type { TestProjectConfiguration, TestProjectInlineConfiguration, ViteUserConfig } from 'vitest/config'
import type { UserVitest } from './user-vitest.ts'

/** A config that lists projects. Below the root, which only Vitest 5 allows, it lends them its name. */
interface Parent {
  root: string
  configFile: string | undefined
  name?: string
}

interface Context extends UserVitest {
  env: ConfigEnv
  configLoader: InlineConfig['configLoader']
  plugins: () => PluginOption
}

const configNames = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `${tool}.config.${extension}`),
)

/** The config files and bare folders that Vitest would find. */
function locate(patterns: string[], root: string): string[] {
  const places = patterns.map((pattern) => pattern.replace('<rootDir>', () => root))
  const matches = globSync(
    places.filter((place) => isDynamicPattern(place)),
    {
      cwd: root,
      absolute: true,
      dot: true,
      onlyFiles: false,
      expandDirectories: false,
      ignore: ['**/node_modules/**', '**/*.timestamp-*', '**/.DS_Store'],
    },
  )
  const found = [...places.filter((place) => !isDynamicPattern(place)), ...matches.sort()].map((place) => {
    const absolute = path.resolve(root, place)
    return configNames.map((name) => path.join(absolute, name)).find((file) => fs.existsSync(file)) ?? absolute
  })
  return [...new Set(found)]
}

function defaultName(folder: string): string {
  const manifest = path.join(folder, 'package.json')
  return (fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, 'utf8')).name) || path.basename(folder)
}

function fullName(config: ViteUserConfig, fallback: string, parent: Parent): string {
  const given = config.test?.name
  const label = (typeof given === 'string' ? given : given?.label) || fallback
  return parent.name ? `${parent.name} (${label})` : label
}

function keepName(fallback: string, parent: Parent): Plugin {
  return {
    name: 'vitest-cer:project-name',
    config(config: ViteUserConfig) {
      const test = (config.test ??= {})
      test.name = { ...(typeof test.name === 'object' && test.name), label: fullName(config, fallback, parent) }
    },
  }
}

/** Vitest 5 would take a relative `test.root` of an extended file to start from the current folder. */
function keepRoot(root: string): Plugin {
  return {
    name: 'vitest-cer:project-root',
    config: ({ test }: ViteUserConfig) => (test?.root ? { test: { root } } : undefined),
  }
}

function equipInline(
  project: TestProjectInlineConfiguration,
  index: number,
  parent: Parent,
  context: Context,
): TestProjectInlineConfiguration {
  const equipped = { ...project, plugins: [project.plugins, context.plugins(), keepName(String(index), parent)] }
  if (!parent.name) return equipped
  const base = project.extends ?? true
  const { root = project.root ?? '.', ...test } = project.test ?? {}
  return {
    ...equipped,
    test,
    root: path.resolve(parent.root, root),
    extends: typeof base === 'string' ? path.resolve(parent.root, base) : base && parent.configFile,
  } as TestProjectInlineConfiguration
}

async function equipPlace(place: string, parent: Parent, context: Context): Promise<TestProjectConfiguration[]> {
  const { vite, vitest, env, configLoader, plugins } = context
  const inline = (root: string, folder: string, rest: object, extra?: PluginOption): TestProjectConfiguration[] => [
    { ...rest, root, plugins: [plugins(), keepName(defaultName(folder), parent), extra] },
  ]
  if (fs.existsSync(place) && fs.statSync(place).isDirectory()) return inline(place, place, { extends: false })
  const isConfig = fs.existsSync(place) && /^vite(?:st)?\.(?:.+\.)?config\./.test(path.basename(place))
  // The root config has the plugins already, and Vitest has its own words for a path that is no project.
  if (!isConfig || (place === parent.configFile && !parent.name)) return [place]

  const folder = path.dirname(place)
  const loaded = await vite.loadConfigFromFile(env, place, folder, undefined, undefined, configLoader)
  const config: ViteUserConfig = loaded!.config
  const isVitest4 = vitest.version.startsWith('4.')
  const root = isVitest4 ? folder : path.resolve(folder, config.test?.root ?? config.root ?? '.')
  if (!isVitest4 && config.test?.projects && place !== parent.configFile) {
    const name = fullName(config, defaultName(folder), parent)
    return equipAll(config.test.projects, { root, configFile: place, name }, context)
  }
  // An inline project does not inherit these.
  const { name, tags } = config.test ?? {}
  return inline(root, folder, { extends: place, test: { name, tags } }, !isVitest4 && keepRoot(root))
}

async function equipAll(
  entries: TestProjectConfiguration[],
  parent: Parent,
  context: Context,
): Promise<TestProjectConfiguration[]> {
  const patterns = entries.filter((entry) => typeof entry === 'string')
  const inlines = entries.filter((entry) => typeof entry !== 'string')
  const equipped = await Promise.all([
    ...inlines.map(async (entry, index) => {
      const project = await (typeof entry === 'function' ? entry(context.env) : entry)
      return [equipInline(project, index, parent, context)]
    }),
    ...locate(patterns, parent.root).map((place) => equipPlace(place, parent, context)),
  ])
  return equipped.flat()
}

/** A plugin for the root config, which gives each of its projects a fresh set of `plugins`. */
export function inEveryProject(user: UserVitest, plugins: () => PluginOption): Plugin {
  return {
    name: 'vitest-cer:projects',
    async config(config: InlineConfig, env) {
      if (!config.test?.projects) return
      const root = path.resolve(config.test.root ?? config.root ?? '.')
      const parent = { root, configFile: config.configFile ? path.resolve(config.configFile) : undefined }
      const context = { ...user, env, configLoader: config.configLoader, plugins }
      config.test.projects = await equipAll(config.test.projects, parent, context)
    },
  }
}
