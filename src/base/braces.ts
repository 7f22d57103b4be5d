import { unique } from "./data.ts";

// The libraries for this follow the shell, which eats the backslashes of a Windows path and expands `{1..9}`.

/** Groups multiply, so a glob that would give more than this is left whole. */
const MOST_BRANCHES = 256;

/** A `{a,b}` that holds no other. */
const INNERMOST_GROUP = /\{([^{},]*,[^{}]*)\}/;

/** One glob for each branch of its `{a,b}` groups, which may nest. */
export function expandBraces(glob: string): string[] {
  const done: string[] = [];
  const pending = [glob];
  while (pending.length > 0) {
    const next = pending.pop()!;
    const group = INNERMOST_GROUP.exec(next);
    if (!group) {
      done.push(next);
      continue;
    }
    const before = next.slice(0, group.index);
    const after = next.slice(group.index + group[0].length);
    for (const branch of group[1].split(",").reverse()) pending.push(before + branch + after);
    if (done.length + pending.length > MOST_BRANCHES) return [glob];
  }
  return unique(done);
}
