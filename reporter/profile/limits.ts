/** The most that is read. Past these, a file is refused before it can use up the memory. */
export const limits = { megabytes: 256, recordMegabytes: 16, nesting: 32 }

export const tooDeep = `It is nested more than ${limits.nesting} levels deep, which is the limit.`
