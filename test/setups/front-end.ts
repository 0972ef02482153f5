import { chromiumPath } from '../support/chromium.ts'

/** One install serves all tests of DOM environments, browsers and components. */
export const frontEndPackages = (vitest) => [
  `@vitest/browser-playwright@${vitest}`,
  `@vitest/coverage-istanbul@${vitest}`,
  `@vitest/coverage-v8@${vitest}`,
  'playwright@1',
  'jsdom@26',
  'happy-dom@21',
  'react@19',
  'react-dom@19',
  'vue@3',
  '@vitejs/plugin-vue@6',
  'svelte@5',
  '@sveltejs/vite-plugin-svelte@7',
]

/** The text of a config that runs the tests in Chromium. */
export function browserConfig(options, { imports = '', plugins = '' } = {}) {
  return `import { playwright } from '@vitest/browser-playwright'
import { cer } from 'vitest-cer'
${imports}
const provider = playwright({ launchOptions: { executablePath: ${JSON.stringify(chromiumPath)} } })
export default {
  plugins: [${plugins} cer(${JSON.stringify(options)})],
  test: { browser: { enabled: true, headless: true, screenshotFailures: false, provider, instances: [{ browser: 'chromium' }] } },
}\n`
}
