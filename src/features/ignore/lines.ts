/** The lines of a file in `.gitignore` syntax, comments and blank lines included. */
export type IgnoreSource = { lines?: string[] };

export function isNegation(line: string): boolean {
  return line.startsWith("!");
}

export function patternsOf({ lines = [] }: IgnoreSource): string[] {
  return lines.map((line) => line.trim()).filter((line) => line !== "" && line[0] !== "#");
}

/** `./a` matches nothing in `.gitignore` syntax, though settings files spell the root's `a` so. */
export function anchored(line: string): string {
  return line.replace(/^(!?)\.\//, "$1/");
}

/** The last matching line decides, so other lines go first when a `!` among them could undo one of ours. */
export function joinLines<T>(ours: readonly T[], others: readonly T[], lineOf: (item: T) => string): T[] {
  return others.some((item) => isNegation(lineOf(item))) ? [...others, ...ours] : [...ours, ...others];
}
