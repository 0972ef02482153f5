// Node 20 cannot run TypeScript by itself.
import { runnerImport } from 'vite'

await runnerImport(`${import.meta.dirname}/index.ts`)
