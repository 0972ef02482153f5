import { aside } from '../timing/clock.ts'
import { host } from '../host.ts'
import type { Entrance } from '../host.ts'
import { append, exec } from '../../../common/intrinsics.ts'
import type { CodePosition, StackOrigin } from '../../protocol/recording.ts'

const USUAL_DEPTH = 5
const DEPTH_OF_BUILTINS = 40
const ROUTE_LENGTH = 16
const MOST_FRAMES_FOR_DEPTHS = 20_000
const ENGINE_FILE = /^(?:node:|<anonymous>$|native$)/

function positionOf(frame: NodeJS.CallSite): CodePosition | undefined {
  const file = frame.getFileName()
  if (!file || exec(ENGINE_FILE, file)) return undefined
  // The code of a module runs as a function that starts before its first character.
  const topLevel = frame.getEnclosingLineNumber()! <= 1 && frame.getEnclosingColumnNumber()! <= 1
  return { file, line: frame.getLineNumber() ?? 0, column: frame.getColumnNumber() ?? 0, topLevel }
}

/** The nearest code under the target, looking through built-ins. */
export function readOrigin(entrance: Entrance, depth = USUAL_DEPTH): StackOrigin {
  const frames = host.readStack(entrance, depth)
  if (frames.length === 0) return 'unknown'
  for (let index = 1; index < frames.length; index++) {
    // An async frame waits for the result. It did not make the call.
    if (frames[index].isAsync()) return 'runtime'
    if (frames[index].isEval()) return 'generated'
    const position = positionOf(frames[index])
    if (position) return { ...position, under: nextInFile(frames, index, position.file) }
  }
  if (frames.length < depth) return 'runtime'
  return depth === USUAL_DEPTH ? readOrigin(entrance, DEPTH_OF_BUILTINS) : 'unknown'
}

function nextInFile(frames: NodeJS.CallSite[], after: number, file: string): CodePosition | undefined {
  for (let index = after + 1; index < frames.length; index++) {
    if (frames[index].getFileName() === file) return positionOf(frames[index])
  }
  return undefined
}

/** The code between the target and its previous execution, innermost first. Empty if that one is not in sight. */
export function readRoute(entrance: Entrance): CodePosition[] {
  const frames = host.readStack(entrance, ROUTE_LENGTH)
  const route: CodePosition[] = []
  for (let index = 1; index < frames.length; index++) {
    if (isSameFunction(frames[index], frames[0])) return route
    const position = positionOf(frames[index])
    if (position) append(route, position)
  }
  return []
}

/** Reads the whole stack for one target, until it has been through a set number of frames. */
export class DepthReader {
  #framesLeft = MOST_FRAMES_FOR_DEPTHS

  /** How many other executions of the target are on the stack or await it. */
  read(entrance: Entrance): number | undefined {
    return this.#framesLeft > 0 ? aside(() => this.#count(entrance)) : undefined
  }

  #count(entrance: Entrance): number {
    const frames = host.readStack(entrance, Infinity)
    this.#framesLeft -= frames.length
    let depth = 0
    for (let index = 1; index < frames.length; index++) if (isSameFunction(frames[index], frames[0])) depth++
    return depth
  }
}

function isSameFunction(one: NodeJS.CallSite, other: NodeJS.CallSite): boolean {
  return (
    one.getEnclosingLineNumber() === other.getEnclosingLineNumber() &&
    one.getEnclosingColumnNumber() === other.getEnclosingColumnNumber() &&
    one.getFileName() === other.getFileName()
  )
}
