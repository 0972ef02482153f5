import colors from 'tinyrainbow'

/** For output that may be sent to a file, where `CI` alone must not colour it. */
export const printsColor: boolean = process.stdout.isTTY && colors.isColorSupported
