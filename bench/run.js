// Node 20 cannot run TypeScript by itself.
import { runnerImport } from 'vite'

await runnerImport(new URL('index.ts', import.meta.url).pathname)
