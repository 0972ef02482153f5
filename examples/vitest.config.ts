import { cer } from 'vitest-cer'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  root: import.meta.dirname,
  plugins: [
    cer({
      targets: [
        'RouteMap.save',
        'RouteMap.shortestPath',
        'binarySearch',
        'Treemap.draw',
        'fibonacci',
        'shippingCost',
        'resolveSetting',
        'withRetries',
      ],
    }),
  ],
})
