import { unique } from "../../base/data.ts";
import { lookUp } from "../name-lists.ts";

type StandIns = Readonly<Record<string, readonly string[]>>;

/** How a tool spells the tools that a matcher names. */
export interface ToolNames {
  /** From Claude Code's name. Several may share one spelling. */
  builtin: Readonly<Record<string, string>>;
  /** For a native name, the tools that some models get in its place. A matcher names them all. */
  standIns?: StandIns;
  /** The tool knows Claude Code's names too, but only in a plain list such as `Write|Edit`. */
  takesLists?: boolean;
  /** The pattern for `mcp__<server>__<tool>`, where either part may be `.*`; `undefined` if there is none. */
  mcp?(server: string, tool: string): string | undefined;
}

/** A name that is a whole alternative of the expression. */
const NAME = /(?<=^|[|(^]|\(\?:)[\w-]+(?=$|[|)$])/g;
const MCP_NAME = /(?<=^|[|(^]|\(\?:)mcp__([^|()$]+)/g;

export function matchesAll(matcher: string | undefined): boolean {
  return !matcher || matcher === "*" || matcher === ".*";
}

/** Claude Code reads such a matcher as exact names, not as an expression. */
export function isNameList(matcher: string): boolean {
  return /^[\w|-]+$/.test(matcher);
}

function respell(matcher: string, spell: (name: string) => string[]): string {
  if (!isNameList(matcher)) {
    return matcher.replace(NAME, (name) => {
      const names = spell(name);
      return names.length > 1 ? `(${names.join("|")})` : names[0];
    });
  }
  const names = new Set(matcher.split("|"));
  const spelled = unique([...names].flatMap(spell));
  return spelled.every((name) => names.has(name)) ? matcher : spelled.join("|");
}

function withStandIns(matcher: string, standIns: StandIns): string {
  const named = new Set<string>(matcher.match(NAME));
  return respell(matcher, (name) => {
    const others = lookUp(standIns, name)?.filter((other) => !named.has(other)) ?? [];
    for (const other of others) named.add(other);
    return [name, ...others];
  });
}

function withoutStandIns(matcher: string, standIns: StandIns): string {
  const names = matcher.split("|");
  if (isNameList(matcher)) {
    return names.filter((name) => !names.some((main) => lookUp(standIns, main)?.includes(name))).join("|");
  }
  return Object.entries(standIns).reduce(
    (text, [main, others]) => text.replace(`(${[main, ...others].join("|")})`, main),
    matcher,
  );
}

/** `rest` is what follows `mcp__`. */
function mcpSpelling(rest: string, mcp: NonNullable<ToolNames["mcp"]>): string | undefined {
  const cut = rest.indexOf("__");
  if (cut > 0) return mcp(rest.slice(0, cut), rest.slice(cut + 2));
  return rest.endsWith(".*") ? mcp(rest, ".*") : undefined;
}

/** `untranslated` hears of each MCP pattern that the tool has no spelling for. */
export function nativeMatcher(
  matcher: string,
  { builtin, standIns = {}, takesLists, mcp }: ToolNames,
  untranslated?: (pattern: string) => void,
): string {
  if (takesLists && isNameList(matcher)) return matcher;
  const spelled = withStandIns(respell(matcher, (name) => [lookUp(builtin, name) ?? name]), standIns);
  if (!mcp) return spelled;
  return spelled.replace(MCP_NAME, (pattern, rest: string) => {
    const native = mcpSpelling(rest, mcp);
    if (native === undefined) untranslated?.(pattern);
    return native ?? pattern;
  });
}

export function sourceMatcher(matcher: string, { builtin, standIns = {} }: ToolNames): string {
  return respell(withoutStandIns(matcher, standIns), (native) => {
    const names = Object.keys(builtin).filter((name) => builtin[name] === native);
    return names.length === 0 || names.includes(native) ? [native] : names;
  });
}

/** Equal for matchers that differ only in spelling or in the order of their names. */
export function matcherKey(matcher: string | undefined): string {
  return matchesAll(matcher) ? "" : unique(matcher!.split("|")).sort().join("|");
}

/** Whether the two are known to fire for one same thing. */
export function overlap(a: string | undefined, b: string | undefined): boolean {
  if (matchesAll(a) || matchesAll(b)) return true;
  const names = new Set(a!.split("|"));
  return b!.split("|").some((name) => names.has(name));
}
