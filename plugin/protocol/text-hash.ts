import { ceil, charCodeAt, imul } from '../../common/intrinsics.ts'

const BASE = 16777619

/** Each test file hashes its callees again, in code that is not yet optimised. So a long text is only sampled. */
const MOST_CHARACTERS = 1024

/** Of the whole text, or of a stretch of it. */
export function hashText(text: string, start = 0, length = text.length): number {
  const step = ceil(length / MOST_CHARACTERS)
  let hash = length
  for (let index = 0; index < length; index += step) hash = (imul(hash, BASE) + charCodeAt(text, start + index)) | 0
  return hash
}
