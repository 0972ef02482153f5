const TEST_FOLDER = /(?:^|\/)(?:tests?|__\w+__|fixtures|test-(?:utils|helpers))\//
const TEST_NAME = /\.(?:test|spec|bench|setup)(?:-d)?\.\w+$|(?:^|[/.])test-?(?:utils?|helpers?)\.\w+$/i

/** Whether a path from the root looks like a test or a helper of tests, going by the usual names. */
export function isTestPath(file: string): boolean {
  return TEST_FOLDER.test(file) || TEST_NAME.test(file)
}
