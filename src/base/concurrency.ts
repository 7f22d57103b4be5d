/** Maps a few items at a time, in order. After a failure it starts no more, waits for the rest, and throws. */
export async function mapConcurrently<T, U>(
  items: readonly T[],
  map: (item: T, index: number) => Promise<U>,
  atOnce = 6,
): Promise<U[]> {
  const results: U[] = [];
  const failures: unknown[] = [];
  let next = 0;
  const work = async (): Promise<void> => {
    while (next < items.length && failures.length === 0) {
      const index = next;
      next++;
      try {
        results[index] = await map(items[index], index);
      } catch (error) {
        failures[index] = error;
      }
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  if (failures.length > 0) throw Object.values(failures)[0];
  return results;
}
