import type { Target } from '../../profile/model.ts'

export interface FunctionLocation {
  id: string
  name: string
  file: string
  firstLine: number
  lastLine: number
}

export function placeOf(
  { name, file }: Pick<FunctionLocation, 'name' | 'file'>,
  { id, source }: Target,
): FunctionLocation {
  const { firstLine, text } = source
  return { id, name, file, firstLine, lastLine: firstLine + text.split('\n').length - 1 }
}
