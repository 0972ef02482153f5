/** Tries again after a failure, and waits twice as long each time. */
export async function withRetries<Result>(task: () => Promise<Result>, attempts: number): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await task()
    } catch (error) {
      if (attempt === attempts) throw error
      await pause(2 ** attempt)
    }
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms))
}

export function downloadAll(files: string[], download: (file: string) => Promise<string>): Promise<string[]> {
  return Promise.all(files.map((file) => withRetries(() => download(file), 5)))
}
