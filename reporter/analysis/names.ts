// The six forms of a function's name, and the shortest of them that tells it from the others on a page.
import type { FunctionInfo } from '../profile/model.ts'

export interface Names {
  /** The bare name, unless that would stand for two functions in the same text. */
  inText: string
  /** Set where even `inText` stands for two functions: the file or the line that tells them apart. */
  place?: { file: string } | { line: number }
  textPopover: string
  inTable: string
  tablePopover: string
}

/** Name, then with owner, parameters, return type, module, and package with the modules of its types. */
export function nameForms(info: FunctionInfo): string[] {
  const parameters = info.parameters.map(({ name, type }) => (type ? `${name}: ${type}` : name))
  const withParameters = `${info.name}(${parameters.join(', ')})`
  const withReturnType = info.returnType ? `${withParameters}: ${info.returnType}` : withParameters
  const withModule = `${withReturnType} in ${info.file}`
  const ofPackage = info.package ? ` of ${info.package}` : ''
  const withTypes = info.typeModules.length > 0 ? `, with types from ${info.typeModules.join(', ')}` : ''
  return [info.bareName, info.name, withParameters, withReturnType, withModule, withModule + ofPackage + withTypes]
}

/** Namesakes in one file have a hash in their ids, which means nothing to a reader. */
export function hasNamesake({ id, file, name }: FunctionInfo): boolean {
  return id !== `${file}#${name}`
}

/** Returns the names of any of `functions`, which are all that one report mentions. */
export function nameAmong(functions: readonly FunctionInfo[]): (info: FunctionInfo) => Names {
  const formsById = new Map(functions.map((info) => [info.id, nameForms(info)]))
  const users = new Map<string, number>()
  for (const forms of formsById.values()) {
    for (const [level, form] of forms.entries()) users.set(level + form, (users.get(level + form) ?? 0) + 1)
  }
  const inOneFile = new Map<string, number>()
  for (const { file, name } of new Map(functions.map((info) => [info.id, info])).values()) {
    inOneFile.set(`${file}#${name}`, (inOneFile.get(`${file}#${name}`) ?? 0) + 1)
  }
  return (info) => {
    const forms = formsById.get(info.id) ?? nameForms(info)
    const unique = (level: number): boolean => (users.get(level + forms[level]) ?? 1) === 1
    // Namesakes in one file can agree in all six forms.
    const firstUniqueFrom = (first: number): string =>
      forms.find((_, level) => level >= first && unique(level)) ?? `${forms[5]}, line ${info.line}`
    return {
      inText: unique(0) && info.bareName !== 'constructor' ? info.bareName : info.name,
      place: unique(1)
        ? undefined
        : inOneFile.get(`${info.file}#${info.name}`) === 1
          ? { file: info.file }
          : { line: info.line },
      textPopover: firstUniqueFrom(1),
      inTable: firstUniqueFrom(2),
      tablePopover: firstUniqueFrom(3),
    }
  }
}
