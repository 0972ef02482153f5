import { defineConfig } from 'rolldown'

const shared = { platform: 'node', external: /^(?![./]|[A-Z]:)/ }

export default defineConfig([
  {
    ...shared,
    input: {
      report: 'reporter/framework/index.ts',
    },
    output: { dir: 'dist', cleanDir: true, chunkFileNames: 'chunks/[name].js' },
  },
])
