import { createRequire } from 'node:module'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import type * as Vite from 'vite'
import type * as VitestNode from 'vitest/node'
import { CerError } from '../../common/error.ts'

export interface UserVitest {
  vitest: typeof VitestNode
  vite: typeof Vite
}

/** The project's own copies: the tests import those, and this command may be installed elsewhere. */
export async function loadUserVitest(folder: string): Promise<UserVitest> {
  let entry
  try {
    entry = createRequire(path.join(folder, 'package.json')).resolve('vitest/node')
  } catch {
    throw new CerError(`Vitest is not installed in ${folder}. Run this in a project that has it.`)
  }
  return {
    vitest: await import(pathToFileURL(entry).href),
    vite: await import(pathToFileURL(createRequire(entry).resolve('vite')).href),
  }
}

/** Starts the reporters, and runs no test yet. The first release of 4.1 has only the older name for it. */
export function startAlone(vitest: VitestNode.Vitest): Promise<void> {
  return vitest.standalone?.() ?? vitest.init()
}
