/** Stands first in each data file, so that we can tell ours from a user's of the same name. */
export const generator = 'vitest-cer'
