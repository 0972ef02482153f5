import { spawnSync } from 'node:child_process'

/** Whether tests that need it are skipped. If CER_NO_SKIP is 1 they run anyway, and fail. */
export const lacksXmllint = process.env.CER_NO_SKIP !== '1' && spawnSync('xmllint', ['--version']).error !== undefined
