import fs from 'node:fs'
import path from 'node:path'
import { REPOSITORY } from '../support/install.ts'
import { createProject } from '../support/project.ts'

/** The demo's example, whose test “half a euro” fails. */
export function cartProject(settings: Record<string, any> = {}) {
  const read = (name) => fs.readFileSync(path.join(REPOSITORY, 'examples/cart', name), 'utf8')
  const files = { 'cart.ts': read('cart.ts'), 'cart.test.ts': read('cart.failing.ts'), ...settings.files }
  return createProject({ ...settings, files })
}

export const kindsProject = (settings = {}) =>
  createProject({ from: path.join(import.meta.dirname, 'fixtures/kinds'), ...settings })

/** `a(b c)`: the names of the calls, without callbacks. */
export const shapeOf = (calls) =>
  calls
    .map(({ id, calls: inner, callback }) => {
      const within = shapeOf(inner)
      return callback ? within : id.split('#')[1] + (within && `(${within})`)
    })
    .filter(Boolean)
    .join(' ')
