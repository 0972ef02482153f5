// Comments by which the runtime knows an edited function from its text, and finds the text that it had before.
//
// Each function or class that holds an edit has a label before its body. The module ends with its plain copy: a function
// that is never called and holds the same code unedited, with markers around each labelled function. Vite's last
// transform rewrites the copy as it would have rewritten the original, so its text is just what a plain run would show.

/** Functions are numbered outermost first. */
export function label(moduleKey: string, index: number): string {
  return `/*cer:${moduleKey}:${index}*/`
}

export const LABEL: RegExp = /\/\*cer:(\w+):(\d+)\*\//

/** A labelled function's index, or an imported name. */
export type MarkedPart = number | string

export function markers(part: MarkedPart): [start: string, end: string] {
  return [`/*cer<${part}*/`, `/*cer>${part}*/`]
}

export const MARKER: RegExp = /\/\*cer[<>][^*]+\*\//

/** Stands for an import in `SiteTable.text`, since Vite respells imports after us. */
export function importReference(name: string, isCalled: boolean): string {
  return `«${name}${isCalled ? ' called' : ''}»`
}

export const IMPORT_REFERENCE: RegExp = /«([^\s»]+)( called)?»/
