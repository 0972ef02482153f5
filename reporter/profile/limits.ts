/** The most that is read. Past these, a file is refused before it can use up the memory. */
export const limits = { megabytes: 256, xmlMegabytes: 128, recordMegabytes: 16, nesting: 32 }

export function tooLarge(megabytes: number, what: string): string {
  return `It is larger than ${megabytes} MB, which is the limit for ${what}.`
}

export const tooDeep = `It is nested more than ${limits.nesting} levels deep, which is the limit.`
