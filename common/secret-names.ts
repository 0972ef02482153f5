import { includes, lowerCase, replaceAll } from './intrinsics.ts'

/** Stands in place of a secret. */
export const MASK = '•••'

const WORDS = 'password passwd passphrase secret token cookie authorization credential apikey privatekey'.split(' ')

/** Whether a parameter, variable, key or function of this name is likely to hold or give a secret. */
export function isSecretName(name: string): boolean {
  const letters = replaceAll(replaceAll(replaceAll(lowerCase(name), '_', ''), '-', ''), 'tokeniz', '')
  for (let index = 0; index < WORDS.length; index++) if (includes(letters, WORDS[index])) return true
  return false
}
