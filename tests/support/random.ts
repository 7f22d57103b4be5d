/** A seeded generator, so that a failing property test fails again. */
export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ state >>> 15, 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
  const int = (below) => Math.floor(next() * below);
  return {
    int,
    chance: (probability = 0.5) => next() < probability,
    pick: (items) => items[int(items.length)],
    list: (most, make) => Array.from({ length: int(most + 1) }, (_, index) => make(index)),
  };
}

/** Gives 0, 1, 2 and so on. */
export function counter() {
  let count = 0;
  return () => {
    count++;
    return count - 1;
  };
}
