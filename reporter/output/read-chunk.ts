import fs from 'node:fs'

/** Fewer bytes than `length` mean that the file ends there. */
export function readChunk(file: string, position: number, length = 2 ** 16): Buffer {
  const descriptor = fs.openSync(file, 'r')
  try {
    const bytes = Buffer.alloc(length)
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position))
  } finally {
    fs.closeSync(descriptor)
  }
}
