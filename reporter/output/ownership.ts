// Each file says by itself that we wrote it. A list kept beside the files could be lost, or outlive them.
import fs from 'node:fs'
import path from 'node:path'
import { readChunk } from './read-chunk.ts'

const signatureBytes = 512
const dataSignature = /"generator":\s*"vitest-cer"|<\w+\s[^>]*generator=["']vitest-cer["']/

/** It holds the page's name, so that a copy that a user keeps under another name is theirs. */
function pageSignature(name: string): string {
  const words = `vitest-cer wrote ${name}, and may replace or remove it.`
  return name.endsWith('.txt') ? words : `<!-- ${words} -->`
}

/** Data files carry their signature as their first field. */
function isPage(name: string): boolean {
  return !/\.(?:json|xml)$/.test(name)
}

export function signed(name: string, text: string): string {
  return isPage(name) ? `${text.trimEnd()}\n${pageSignature(name)}\n` : text
}

function readBytes(file: string, position: number): string {
  return readChunk(file, position, signatureBytes).toString()
}

export function ownerOf(file: string): 'nobody' | 'us' | 'user' {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false })
  if (!stats) return 'nobody'
  if (!stats.isFile()) return 'user'
  const name = path.basename(file)
  const isOurs = isPage(name)
    ? readBytes(file, Math.max(0, stats.size - signatureBytes)).includes(pageSignature(name))
    : dataSignature.test(readBytes(file, 0))
  return isOurs ? 'us' : 'user'
}
