import { createHash } from 'node:crypto'

/** ASCII without dots means the same to every file system and URL, and cannot spell a device such as `con.`. */
function slug(text: string): string {
  return (text.normalize('NFKD').replace(/\p{M}/gu, '').match(/\w+/g) ?? []).join('-')
}

/** The file name of a target's page. The hash keeps apart ids whose readable parts are alike, or differ only in case. */
export function pageName(id: string): string {
  const [, module = '', name = id] = /([^/#]*?)(?:\.\w+)?#(.*)/s.exec(id) ?? []
  const readable = slug(`${slug(module).slice(0, 20)} ${slug(name).slice(-40)}`) || 'function'
  return `${readable}-${createHash('sha256').update(id, 'utf16le').digest('hex').slice(0, 10)}.html`
}
