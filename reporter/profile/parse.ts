import { CerError } from '../../common/error.ts'
import { generator } from './generator.ts'
import { limits, tooDeep, tooLarge } from './limits.ts'
import { mergeProfiles } from './merge.ts'
import { type Profile, profileSchema } from './model.ts'
import { checkVersion, validateProfile } from './validate.ts'
import { fromXml, parseXml } from './xml-read.ts'

const foreign = 'It is not a profile of vitest-cer.'

/** Reads the text of a `profile.json` or `profile.xml`. Throws a `CerError` that says what is wrong with it. */
export function parseProfile(text: string): Profile {
  // A byte-order mark counts as white space.
  const content = text.trim()
  if (content === '') throw new CerError('It is empty.')
  const data = content.startsWith('<') ? parseXmlProfile(content) : parseJsonProfile(content)
  return mergeProfiles([validateProfile(data)])
}

function parseXmlProfile(text: string): unknown {
  if (!/<profile\s/.test(text.slice(0, 4096))) throw new CerError(foreign)
  // Parsed, XML takes about ten times its size.
  if (text.length > limits.xmlMegabytes * 2 ** 20) throw new CerError(tooLarge(limits.xmlMegabytes, 'a profile in XML'))
  const root = parseXml(text)
  if (root.attributes?.generator !== generator) throw new CerError(foreign)
  checkVersion(Number(root.attributes.version))
  return fromXml(root, profileSchema)
}

function parseJsonProfile(text: string): unknown {
  if (!text.startsWith('{')) throw new CerError(foreign)
  const unclosed = measureNesting(text)
  let data
  try {
    data = JSON.parse(text)
  } catch (error) {
    if (unclosed > 0) throw new CerError('It is cut short: its JSON does not end.')
    throw new CerError(`Its JSON is damaged: ${(error as Error).message.replace(/\s+/g, ' ')}.`)
  }
  if (data.generator !== generator && !(typeof data.version === 'number' && Array.isArray(data.targets))) {
    throw new CerError(foreign)
  }
  checkVersion(data.version)
  return data
}

/** `JSON.parse` has no limit of its own. Gives the number of brackets that are still open at the end. */
function measureNesting(text: string): number {
  let depth = 0
  let inString = false
  for (let index = 0; index < text.length; index++) {
    const char = text[index]
    if (char === '"') inString = !inString
    else if (inString) index += char === '\\' ? 1 : 0
    else if (char === '}' || char === ']') depth--
    else if ((char === '{' || char === '[') && ++depth > limits.nesting) throw new CerError(tooDeep)
  }
  return depth
}
