import {
  fitsWordPrefix,
  patternOfPrefix,
  withArguments,
  withChainedSpellings,
  withPlainSpellings,
  withUnquoted,
  wordPrefix,
} from "./commands.ts";
import type { Syntax } from "./dialect.ts";
import { belowAnyFolder, respelled, withBothRoots, withoutBraces } from "./paths.ts";
import { bareHost, hostOf, isCatchAll, spaced, withContents } from "./patterns.ts";
import { isRestriction, type Permission } from "./policy.ts";

// The ways of matching that a declaration can name.

const wholeOnly = (pattern: string): string | undefined => isCatchAll(pattern) ? "*" : undefined;

/** For any category. */
export const OTHERS = {
  /** As in the source. */
  pattern: {},
  /** Only a rule for the whole tool can be written. */
  none: { write: ({ pattern }) => wholeOnly(pattern), read: wholeOnly },
  /** The same, but a restriction with a pattern takes in the whole tool. */
  "whole-tool": { write: (rule) => isCatchAll(rule.pattern) || isRestriction(rule) ? "*" : undefined },
  /** A pattern is written, but the tool does not match it against every call. */
  unmatched: { matches: ({ pattern }) => isCatchAll(pattern) },
  /** The entry would grant more than its category. */
  "no-allow": { write: (rule) => isRestriction(rule) ? rule.pattern : undefined },
} satisfies Record<string, Syntax>;

/** For a syntax that has no wildcards, but `*` for everything. */
function literal(textOf: (rule: Permission) => string): Syntax {
  const write = (rule: Permission): string => isCatchAll(rule.pattern) ? "*" : textOf(rule);
  return { write, matches: (rule) => /^(?:\*|[^*?[{]+)$/.test(write(rule)) };
}

export const COMMANDS = {
  ...OTHERS,
  /** `*` is any text, and nothing else is special. */
  wildcard: { respell: withPlainSpellings },
  /** The same, where a chain of commands is matched as one text. */
  "whole-line": { respell: (rules) => withChainedSpellings(withPlainSpellings(rules)) },
  /** As in the source, but the command has lost its quotes. */
  unquoted: { respell: withUnquoted },
  /** A lone word names a program, whatever its arguments. */
  program: { reach: (allow) => allow.pattern.includes(" ") ? allow.pattern : withArguments(allow) },
  /** A command's first words, whatever follows them. */
  "word-prefix": {
    ...literal(({ pattern }) => wordPrefix(pattern)),
    matches: ({ pattern }) => fitsWordPrefix(pattern),
    read: patternOfPrefix,
    reach: withArguments,
    stops: ({ pattern }) => pattern,
  },
  /** The same for a restriction, with no entry for every command. An allow may end in ` *`. */
  "restricted-prefix": {
    write(rule) {
      if (!isRestriction(rule)) return spaced(rule.pattern);
      return isCatchAll(rule.pattern) ? undefined : wordPrefix(rule.pattern);
    },
    matches: ({ pattern }) => !isCatchAll(pattern) && fitsWordPrefix(pattern),
    read: (text, action) => action === "allow" ? text : patternOfPrefix(text),
    reach: withArguments,
    stops: ({ pattern }) => pattern,
  },
  /** First words, where the tool promises it only for an allow. */
  "allowed-prefix": {
    // The older spelling `cmd:*` goes last.
    respell: (rules) =>
      rules.toSorted((a, b) => Number(a.pattern.endsWith(":*")) - Number(b.pattern.endsWith(":*"))),
    write({ pattern, inherited }) {
      if (isCatchAll(pattern)) return "*";
      return !inherited && fitsWordPrefix(pattern) ? wordPrefix(pattern) : undefined;
    },
    matches: ({ pattern }) => isCatchAll(pattern),
    read: patternOfPrefix,
    reach: withArguments,
  },
} satisfies Record<string, Syntax>;

function withoutGroups(rule: Permission): string[] {
  const whole = withContents(rule.pattern);
  return [rule.pattern, isRestriction(rule) ? whole.replace(/[()]/g, "?") : whole];
}

export const PATHS = {
  ...OTHERS,
  /** No `{a,b}`. One `/` leads to the settings' own root, and `//` to the disk's. */
  gitignore: {
    respell: (rules, at) =>
      respelled(
        rules,
        (rule) => [rule.pattern, ...withoutBraces(rule)],
        (rule) => withBothRoots(rule, ...at.global ? ["//", "./"] : ["//"]),
      ),
  },
  /** A folder's name does not cover its files, parentheses are a group, and `//` leads to the disk's root. */
  extglob: { respell: (rules) => respelled(rules, withoutGroups, (rule) => withBothRoots(rule, "//")) },
  /** The same, but `/` leads to the disk's root. */
  glob: {
    respell: (rules) =>
      respelled(
        rules,
        withoutGroups,
        (rule) => [...withBothRoots(rule, ""), rule.pattern.replace(/^\/\//, "/")],
      ),
  },
  /** As `gitignore`, but a folder's name does not cover its files, and no `./` or `/` leads to the project. */
  rootless: {
    respell: (rules) =>
      respelled(
        rules,
        (rule) => [rule.pattern, ...withoutBraces(rule)],
        (rule) => withBothRoots(rule, "//", ""),
        ({ pattern }) => [pattern, withContents(pattern).replace(/^\.\/(?=.*\/)/, "")],
      ),
  },
  /** `*` is any text, `/` included, and the path is as the model typed it. */
  "as-typed": {
    respell: (rules) =>
      respelled(rules, (rule) => [rule.pattern, ...isRestriction(rule) ? belowAnyFolder(rule) : []]),
  },
  /** A file, or a folder with all that is in it. */
  folder: {
    ...literal(({ pattern }) => pattern.replace(/^([^*?[{]+)\/\*\*$/, "$1")),
    stops: ({ pattern }) => pattern.includes("*") ? pattern : `${pattern}/**`,
  },
} satisfies Record<string, Syntax>;

function withHttpDenies(rules: Permission[]): Permission[] {
  const hosts = rules.filter(({ pattern, action }) =>
    action === "deny" && !isCatchAll(pattern) && !pattern.includes("://")
  );
  return [...rules, ...hosts.map((rule) => ({ ...rule, pattern: `http://${bareHost(rule.pattern)}` }))];
}

function withWholeSite(rule: Permission): Permission[] {
  if (rule.category !== "webfetch" || !isRestriction(rule) || rule.inherited) return [rule];
  const domain = hostOf(rule.pattern).host.replace(/^\*\.|:\d+$/g, "");
  const isNeeded = domain !== bareHost(rule.pattern) && !domain.includes("*");
  return isNeeded ? [rule, { ...rule, pattern: domain, added: true }] : [rule];
}

export const HOSTS = {
  ...OTHERS,
  /** As in the source, without `domain:`. */
  host: { write: ({ pattern }) => bareHost(pattern) },
  /** The same, where a host alone stands for HTTPS, and no entry denies every host. */
  https: {
    respell: withHttpDenies,
    write: ({ pattern }) => bareHost(pattern),
    matches: ({ pattern }) => !isCatchAll(pattern),
  },
  /** Only `domain:` and a host, so a restriction on a part of a site takes in the whole site. */
  domain: {
    write(rule) {
      if (isCatchAll(rule.pattern)) return "*";
      const { host, whole } = hostOf(rule.pattern);
      return whole || isRestriction(rule) ? `domain:${host}` : undefined;
    },
  },
  /** As in the source, but only a whole domain is matched. A restriction on a part of one gets all of it too. */
  site: { respell: (rules) => rules.flatMap(withWholeSite) },
  "domain-or-url": {
    write({ pattern }) {
      if (isCatchAll(pattern) || pattern.includes("://")) return pattern;
      const { host, whole } = hostOf(pattern);
      return whole ? `domain:${host}` : `*://${bareHost(pattern)}`;
    },
  },
  /** The whole URL, which a host alone never matches. */
  url: {
    write({ pattern, action }) {
      const isHost = action !== "allow" && !isCatchAll(pattern) && !pattern.includes("://");
      return isHost ? `*://${bareHost(pattern).replace(/\*+$/, "")}*` : pattern;
    },
    read: (text) => text.replace(/^\*:\/\/(.+)\*$/, "$1"),
  },
  /** A host with its subdomains. */
  subdomains: {
    ...literal((rule) => {
      const { host, whole } = hostOf(rule.pattern);
      if (isRestriction(rule)) return host.replace(/^\*\./, "");
      return whole ? host : rule.pattern;
    }),
    reach: ({ pattern }) => `*${hostOf(pattern).host}`,
    stops: ({ pattern }) => pattern.includes("*") ? pattern : `*.${pattern}`,
  },
} satisfies Record<string, Syntax>;
