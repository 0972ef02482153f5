/** Apart from the code that renders them, which `run` loads only once the tests have ended. */
export const PRINTED_FORMATS = ['markdown', 'text', 'brief', 'summary', 'json', 'xml'] as const

export type PrintedFormat = (typeof PRINTED_FORMATS)[number]
