import { defineConfig } from 'rolldown'

const shared = { platform: 'node', external: /^(?![./]|[A-Z]:)/ }

export default defineConfig([
  {
    ...shared,
    input: {
      cli: 'cli/index.ts',
      report: 'reporter/framework/index.ts',
    },
    output: { dir: 'dist', cleanDir: true, chunkFileNames: 'chunks/[name].js' },
  },
])
