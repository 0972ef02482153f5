import path from 'node:path'
import { COMPONENT_EXTENSIONS, isComponent } from './component.ts'

export const SOURCE_EXTENSIONS = `{js,mjs,cjs,jsx,ts,mts,cts,tsx,${COMPONENT_EXTENSIONS.join()}}`

const TEST_FOLDER = /(?:^|\/)(?:tests?|__\w+__|fixtures|test-(?:utils|helpers))\//
const TEST_NAME = /\.(?:test|spec|bench|setup)(?:-d)?\.\w+$|(?:^|[/.])test-?(?:utils?|helpers?)\.\w+$/i

export function relativePath(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, '/')
}

export function isSourceFile(file: string): boolean {
  return (/\.(?:[cm]?[jt]s|[jt]sx)$/.test(file) || isComponent(file)) && !/\.d\.[cm]?ts$/.test(file)
}

/** Whether a path from the root looks like a test or a helper of tests, going by the usual names. */
export function isTestPath(file: string): boolean {
  return TEST_FOLDER.test(file) || TEST_NAME.test(file)
}
