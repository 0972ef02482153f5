const REPEATS = Number(process.env.BENCH_REPEATS ?? 3)

/** Runs the contenders in turn, several times over, and keeps the least of each: noise only ever adds. */
export function inTurn<Name extends string>(contenders: Record<Name, () => number>): Record<Name, number> {
  const least = {} as Record<Name, number>
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const name of Object.keys(contenders) as Name[])
      least[name] = Math.min(least[name] ?? Infinity, contenders[name]())
  }
  return least
}

export function printRow(work: string, result: string, goal = '', isMet?: boolean): void {
  console.log(`| ${work} | ${result} | ${goal} | ${isMet === undefined ? '' : isMet ? 'met' : 'missed'} |`)
}
