// One argument by its place. `$ARGUMENTS[0]` is the first in every tool; a bare `$1` depends on the tool.

/** Where a tool's `$N` starts. With `from 0` it also takes `$ARGUMENTS[N]`. */
export type Positions = "from 0" | "from 1";

const INDEXED = /\$ARGUMENTS\[(\d+)\]/g;
/** An amount, as in `$1.50`, is no argument. */
const BARE = /(?<![\\$])\$(\d)(?!\w|[.,]\d)/g;
const IN_WORDS = /\(argument (\d+) of: \$ARGUMENTS\)/g;

function bareNumbers(body: string): number[] {
  return Array.from(body.matchAll(BARE), ([, digit]) => Number(digit));
}

function countsFromZero(body: string): boolean {
  return body.search(INDEXED) >= 0 || bareNumbers(body).includes(0);
}

/** It has `$1`, and nothing says whether that is the first argument or the second. */
export function isAmbiguous(body: string): boolean {
  return bareNumbers(body).includes(1) && !countsFromZero(body);
}

/** Why the tool may not fill the body's arguments as it was meant to. */
export function doubtAbout(body: string, positions: Positions | undefined): string | undefined {
  if (positions === "from 0" && isAmbiguous(body)) {
    return "Takes $1 for the second argument. Write $ARGUMENTS[0] for the first, or $ARGUMENTS[1], in";
  }
  if (positions || !countsFromZero(body)) return undefined;
  return "Cannot fill in one argument by its place, so the model must pick it out in";
}

export function writePositions(body: string, positions: Positions | undefined): string {
  if (positions === "from 0" || !countsFromZero(body)) return body;
  if (!positions) {
    return body.replace(INDEXED, (_, index) => `(argument ${Number(index) + 1} of: $ARGUMENTS)`);
  }
  const next = (_: string, index: string): string => `$${Number(index) + 1}`;
  return body.replace(BARE, next).replace(INDEXED, next);
}

export function readPositions(body: string, positions: Positions | undefined): string {
  const indexed = (text: string, place: string): string =>
    place === "0" ? text : `$ARGUMENTS[${Number(place) - 1}]`;
  if (!positions) return body.replace(IN_WORDS, indexed);
  return positions === "from 1" && isAmbiguous(body) ? body.replace(BARE, indexed) : body;
}
