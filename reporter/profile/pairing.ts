// Finds what in one version is what in another.
import { addTo } from '../../common/maps.ts'

export interface Sides<Value> {
  base: Value
  head: Value
}

export interface Pairing<Item> {
  pairs: Sides<Item>[]
  /** What found no partner. */
  only: Sides<Item[]>
}

export function onBothSides<From, To>(
  sides: Sides<From>,
  read: (value: From, side: keyof Sides<From>) => To,
): Sides<To> {
  return { base: read(sides.base, 'base'), head: read(sides.head, 'head') }
}

/** Tries each key on what the ones before left over. Items that share a key pair up in order, if all of them can. */
export function pairBy<Item>(items: Sides<Item[]>, keys: ((item: Item) => string | undefined)[]): Pairing<Item> {
  const pairs: Sides<Item>[] = []
  let only = items
  for (const keyOf of keys) {
    const groups = onBothSides(only, (side) => groupBy(side, keyOf))
    const paired = onBothSides(only, () => new Set<Item>())
    for (const [key, heads] of groups.head) {
      const bases = groups.base.get(key)
      if (bases?.length !== heads.length) continue
      heads.forEach((head, index) => {
        pairs.push({ base: bases[index], head })
        paired.base.add(bases[index])
        paired.head.add(head)
      })
    }
    only = onBothSides(only, (left, side) => left.filter((item) => !paired[side].has(item)))
  }
  return { pairs, only }
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string | undefined): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (key !== undefined) addTo(groups, key, item)
  }
  return groups
}

export interface Definition {
  id: string
  file: string
  name: string
  bareName: string
  fingerprint: string
  text: string
}

/** Follows functions through edits, moves to another file and renames. Each side lists a file's functions in order. */
export function pairFunctions<Item extends Definition>(functions: Sides<Item[]>): Pairing<Item> {
  return pairBy(functions, [
    ({ id }) => id,
    // The id of a namesake holds a hash of its text, and appears or goes with the other namesakes.
    ({ file, name, fingerprint }) => `${file}\0${name}\0${fingerprint}`,
    ({ name, fingerprint }) => `${name}\0${fingerprint}`,
    ({ file, name }) => `${file}\0${name}`,
    ({ file, name, text }) => `${file}\0${name}\0${text.split('\n', 1)[0].trim()}`,
    ({ file, bareName, text }) => `${file}\0${withoutName(text, bareName)}`,
    ({ name }) => (name === 'default' ? undefined : name),
  ])
}

function withoutName(text: string, name: string): string {
  return text.replaceAll(/#?[\w$]+|\s+/g, (word) => (word === name ? '\0' : word.trim()))
}
