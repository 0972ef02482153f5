import { defineConfig } from 'vitest/config'
import { tiers } from './test/support/tiers.ts'

export default defineConfig({
  test: {
    projects: Object.entries(tiers).map(([name, include]) => ({ extends: true, test: { name, include } })),
    // Many tests start a whole Vitest run of their own, and wait for it.
    maxWorkers: '100%',
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
})
