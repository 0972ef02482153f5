const SEED = 0x2545f491

/** Xorshift with a fixed seed, so that a sample is the same in every run. */
export class Random {
  #bits = SEED

  /** A whole number from 1 up, with the given mean. Random gaps cannot fall in step with a pattern in the calls. */
  gap(mean: number): number {
    let bits = this.#bits
    bits ^= bits << 13
    bits ^= bits >>> 17
    this.#bits = bits ^= bits << 5
    return 1 + ((bits >>> 1) % (2 * mean - 1))
  }
}
