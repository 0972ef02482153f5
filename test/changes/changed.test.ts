import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { changedFunctions, pairWithCommit } from '../../plugin/changed/changed-functions.ts'
import { mergeBase } from '../../plugin/changed/git.ts'
import { scratchFolder } from '../support/scratch.ts'
import { repositoryIn } from './repository.ts'

const one = 'export function one() {\n  return 1\n}\n'
const two = 'export function two() {\n  return `2\n`\n}\n'
const edited = one.replace('1', '-1')

function branched(files) {
  const repository = repositoryIn(scratchFolder())
  repository.commit(files)
  repository.git('switch', '--create', 'feature')
  return repository
}

const changedIn = (root) =>
  changedFunctions(pairWithCommit(root, mergeBase(root, 'main')))
    .map(({ id }) => id)
    .sort()

describe('the functions that differ', () => {
  test.for([
    ['an edit', { 'a.ts': edited + two }, ['a.ts#one']],
    ['a new file with an odd name', { 'é [x] #"\n.ts': one }, ['é [x] #"\n.ts#one']],
    [
      'comments, order, a BOM and CRLF',
      { 'a.ts': `\uFEFF${two}// x\n${one.replace('1', '1 /* y */')}`.replaceAll('\n', '\r\n') },
      [],
    ],
    ['a move to another file', { 'a.ts': two, 'b.ts': one }, []],
    ['a removal', { 'a.ts': null }, []],
    ['a rename', { 'a.ts': one.replace('one', 'first') + two }, ['a.ts#first']],
    ['tests, helpers and documents', { 'a.test.ts': one, 'test/helper.ts': one, 'README.md': one }, []],
  ])('after %s, committed or not', ([, files, ids]) => {
    const repository = branched({ 'a.ts': one + two })
    repository.write(files)
    expect(changedIn(repository.root)).toEqual(ids)
    repository.commit()
    expect(changedIn(repository.root)).toEqual(ids)
  })

  test('are found when a file has taken the place of a folder', () => {
    const { root, git, write } = branched({ 'lib/a.ts': two, 'b.ts': one })
    git('rm', '-r', 'lib')
    write({ lib: 'text', 'b.ts': edited })
    expect(changedIn(root)).toEqual(['b.ts#one'])
  })

  test('are not those that the other branch changed since', () => {
    const { root, git, commit } = branched({ 'a.ts': one, 'b.ts': two })
    git('switch', 'main')
    commit({ 'b.ts': two.replace('2', '22') })
    git('switch', 'feature')
    commit({ 'a.ts': edited })
    expect(changedIn(root)).toEqual(['a.ts#one'])
  })

  test('are named from the Vitest root', () => {
    const { root, commit } = branched({ 'app/a.ts': one, 'lib/a.ts': one })
    commit({ 'app/a.ts': edited, 'lib/a.ts': edited })
    expect(changedIn(path.join(root, 'app'))).toEqual(['a.ts#one'])
  })
})

describe('a merge base that cannot be found', () => {
  function cloneOf(...options) {
    const origin = branched({ 'a.ts': one })
    origin.commit({ 'a.ts': edited })
    const clone = scratchFolder()
    origin.git('clone', ...options, pathToFileURL(origin.root).href, clone)
    return { clone, git: (...args) => origin.git('-C', clone, ...args) }
  }

  test('a shallow clone is told the commands that mend it', () => {
    const { clone, git } = cloneOf('--depth=1')
    expect(() => mergeBase(clone, 'origin/main')).toThrow(
      "`git remote set-branches origin '*' && git fetch --unshallow`",
    )
    git('remote', 'set-branches', 'origin', '*')
    git('fetch', '--unshallow')
    expect(mergeBase(clone, 'origin/main')).toBe(git('rev-parse', 'HEAD~'))
  })

  test('so is one that has both branches', () => {
    const { clone } = cloneOf('--depth=1', '--no-single-branch')
    expect(() => mergeBase(clone, 'origin/main')).toThrow(/does not reach back.*fetch-depth: 0/)
  })

  test('a branch that is only remote, a typo, and a ref that looks like an option', () => {
    const { clone } = cloneOf()
    expect(() => mergeBase(clone, 'main')).toThrow('Use "origin/main"')
    expect(() => mergeBase(clone, 'mian')).toThrow('git does not know "mian"')
    expect(() => mergeBase(clone, '--all')).toThrow('git does not know "--all"')
    fs.rmSync(path.join(clone, '.git'), { recursive: true })
    expect(() => mergeBase(clone, 'main')).toThrow('git failed')
  })
})
