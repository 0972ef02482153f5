// This release of TanStack Query ships its source and its tests: hooks, effects, listeners and chains of promises.
import fs from 'node:fs'

export const REACT_QUERY_PACKAGES = [
  '@tanstack/react-query@5.28.4',
  '@testing-library/react@14.3.1',
  '@testing-library/jest-dom@6.4.2',
  '@vitest/coverage-istanbul@4',
  'jsdom@26',
  'react@18.2.0',
  'react-dom@18.2.0',
  'react-error-boundary@4.0.13',
]

const SETUP = `import '@testing-library/jest-dom/vitest'
import { cleanup } from '@testing-library/react'
import { afterEach } from 'vitest'
afterEach(cleanup)`

/** Makes it the project in a folder that has those packages, and returns its `test` settings. */
export function addReactQuery(project: { path(name: string): string }) {
  fs.writeFileSync(project.path('setup.ts'), SETUP)
  fs.writeFileSync(project.path('tsconfig.json'), '{ "compilerOptions": { "jsx": "react-jsx" } }')
  for (const name of ['react-query', 'query-core']) {
    fs.cpSync(project.path(`../node_modules/@tanstack/${name}/src`), project.path(name), { recursive: true })
  }
  return {
    include: ['react-query/__tests__/{useMutation,useQueries,useIsFetching,HydrationBoundary,suspense}.test.tsx'],
    environment: 'jsdom',
    setupFiles: ['setup.ts'],
    alias: { '@tanstack/query-core': project.path('query-core/index.ts') },
  }
}
