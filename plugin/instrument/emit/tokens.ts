const TRIVIA = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y

/** The offset of the first token at or after an offset. */
export function nextToken(text: string, offset: number): number {
  TRIVIA.lastIndex = offset
  return offset + TRIVIA.exec(text)![0].length
}
