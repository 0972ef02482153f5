// Explains an npm lockfile, with the report framework and no profiling:
//   node examples/lockfile/main.js package-lock.json [text|markdown|html]
import { readFileSync } from 'node:fs'
import { compose, toHtml, toMarkdown, toText } from 'vitest-cer/report'
import { readProject } from './packages.js'
import { report } from './report.js'

const [path = 'package-lock.json', format = 'text'] = process.argv.slice(2)
const compile = new Map([
  ['text', toText],
  ['markdown', toMarkdown],
  ['html', toHtml],
]).get(format)

if (compile) process.stdout.write(compile(compose(report, readProject(readFileSync(path, 'utf8')))))
else {
  console.error(`The format must be text, markdown or html, not "${format}".`)
  process.exitCode = 1
}
