import { defineConfig } from 'vitest/config'

// One of its tests fails on purpose, so the file has a name that the other examples' run leaves out.
export default defineConfig({ test: { include: ['cart.failing.ts'] } })
