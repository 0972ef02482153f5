import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import nunjucks from 'nunjucks'
import { obtain } from '../../../../common/maps.ts'
import { type Extra, text } from './scope.ts'

const require = createRequire(import.meta.url)

/** Without indentation and comments, which every page would otherwise carry. */
function read(name: string): string {
  return readFileSync(require.resolve(`#templates/${name}`), 'utf8')
    .replace(/^\s*(\/\/.*|\/\*[^]*?\*\/)/gm, '')
    .replace(/\s*\n\s*/g, '\n')
    .trim()
}

/** A line break in a template is only there for its reader: between words it would show as a space. */
const loader = {
  getSource: (name: string) => ({ src: read(name).replaceAll('\n', ''), path: name, noCache: false }),
}
const environment = new nunjucks.Environment(loader, { autoescape: true, throwOnUndefined: true })
// Autoescape leaves control characters in. This filter, for the user's words, spells them out too.
environment.addFilter('text', (value: string) => new nunjucks.runtime.SafeString(text(value)))

export function render(template: string, values: object): string {
  return environment.render(`${template}.njk`, values)
}

interface Assets {
  style: string
  script: string
  scriptHash: string
}

/** The explorer's files share one scope. */
function readScript(name: string): string {
  const parts =
    name === 'explorer' ? ['calls', 'tree', 'timeline', 'details', 'start'].map((part) => `${name}/${part}`) : [name]
  return parts.map((part) => read(`scripts/${part}.js`)).join('\n')
}

const cached = new Map<string, Assets>()

/** The style sheet and the script that a page carries. */
export function assets(used: ReadonlySet<Extra>): Assets {
  const extras = [...used].sort()
  return obtain(cached, extras.join(), () => {
    const style = ['page', 'blocks', 'charts', 'overlays', 'listing', ...extras]
      .map((name) => read(`styles/${name}.css`))
      .join('\n')
    const script = ['popovers', 'dialogs', 'plots', 'lines', 'commands', ...extras]
      .map((name) => `{\n${readScript(name)}\n}`)
      .join('\n')
    return { style, script, scriptHash: createHash('sha256').update(script).digest('base64') }
  })
}
