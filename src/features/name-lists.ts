// Long lists of names read better as words than as one quoted name a line.

/** A list, or one text with spaces between the names. A declaration's text is split only when it is used. */
export type Words = string | readonly string[];

export function words(list: Words = []): string[] {
  return typeof list === "string" ? list.match(/\S+/g) ?? [] : [...list];
}

/** `words`, for a list whose absence has a meaning of its own. */
export function wordsIfAny(list: Words | undefined): string[] | undefined {
  return list === undefined ? undefined : words(list);
}

/** A table from words: `a=b` maps `a` to `b`, and a bare `a` to `spell(a)`. */
export function nameTable(list: Words, spell = (name: string): string => name): Record<string, string> {
  return Object.fromEntries(
    words(list).map((word) => {
      const [name, native = spell(name)] = word.split("=");
      return [name, native];
    }),
  );
}

/** Users choose the key, so it may be `toString`. */
export function lookUp<T>(entries: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return entries && Object.hasOwn(entries, key) ? entries[key] : undefined;
}
