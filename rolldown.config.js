import { build, defineConfig } from 'rolldown'

const shared = { platform: 'node', external: /^(?![./]|[A-Z]:)/ }

/** Node 20 cannot import TypeScript, so the module that makes the schema is bundled first. */
const profileSchema = {
  name: 'profile-schema',
  async generateBundle() {
    const { output } = await build({ input: 'reporter/profile/json-schema.ts', platform: 'neutral', write: false })
    const { default: schema } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`)
    this.emitFile({ type: 'asset', fileName: 'profile.schema.json', source: `${JSON.stringify(schema, null, 2)}\n` })
  },
}

export default defineConfig([
  {
    ...shared,
    input: {
      index: 'plugin/index.ts',
      cli: 'cli/index.ts',
      'compare-side': 'cli/compare/side/main.ts',
      profile: 'reporter/api.ts',
      report: 'reporter/framework/index.ts',
    },
    plugins: [profileSchema],
    output: { dir: 'dist', cleanDir: true, chunkFileNames: 'chunks/[name].js' },
  },
  // Each is one small file without imports of its own, since every test file loads it.
  ...['setup', 'explain-setup', 'outcomes-setup'].map((name) => ({
    ...shared,
    input: { [name]: `plugin/worker/${name}.ts` },
    output: { dir: 'dist', polyfillRequire: false, minify: { compress: false } },
  })),
])
