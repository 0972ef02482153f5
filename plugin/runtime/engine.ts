// Two hints to the optimising compiler. Neither changes what the code does.

/**
 * The engine inlines only so much into one function, and judges by a function's first calls, which are all slow ones
 * here. It never inlines a call to a proxy, so a slow path behind one leaves that room to the quick paths.
 */
export function outOfLine<Work extends (...args: never[]) => unknown>(work: Work): Work {
  return new Proxy(work, Object.create(null) as ProxyHandler<Work>)
}

/** The same for methods, private ones too. */
export function keepOutOfLine({ prototype }: { prototype: object }, ...names: string[]): void {
  for (const name of names) Reflect.set(prototype, name, outOfLine(Reflect.get(prototype, name) as () => unknown))
}

/** A field that starts as 0 is laid out for integers. Its first fraction then throws away all code that used it. */
export const NO_TIME = -0
