import { posix } from "node:path";
import {
  asData,
  coverFinder,
  covers,
  type Data,
  defined,
  type Found,
  hostOf,
  inCategory,
  isCatchAll,
  isRestriction,
  nonEmpty,
  noteLoss,
  noteRules,
  type Notes,
  omit,
  type Output,
  type Permission,
  respelled,
  type Syntax,
  valueAt,
  withBothRoots,
  withoutBraces,
  type Written,
} from "../kit.ts";

// A profile gives each path `write`, `read` or `deny`, and the longest path decides. A glob can only deny.

const WORKSPACE = ":workspace_roots";
const GIT_FOLDER = ".git/**";
/** From the least to the most. */
const ACCESS = ["deny", "read", "write"];

/** A catch-all is none: it is written as the workspace itself. */
const isGlob = (pattern: string): boolean =>
  !isCatchAll(pattern) && /[*?[\]]/.test(pattern.replace(/\/\*\*$/, ""));
const isOutsideWorkspace = (pattern: string): boolean => /^([/:]|~(\/|$)|[A-Za-z]:[\\/])/.test(pattern);

/** Codex does not start with a `./` or `../` in a workspace path. */
function keyOf(pattern: string): string {
  if (isCatchAll(pattern)) return ".";
  if (isOutsideWorkspace(pattern) || !/(?:^|\/)\.\.?\//.test(pattern)) return pattern;
  return posix.normalize(pattern).replace(/^(?:\.\/|\*\*)$/, ".");
}

export const PATH_SYNTAX: Syntax = {
  // Codex expands `{a,b}` only beside a wildcard.
  respell: (rules) =>
    respelled(
      rules,
      (rule) => withBothRoots(rule, ""),
      (rule) => isGlob(rule.pattern) ? rule.pattern : withoutBraces(rule),
    ),
  write({ pattern, action }) {
    const isWideAllow = action === "allow" && (isGlob(pattern) || isCatchAll(pattern));
    return isWideAllow || /^\.\.(?:\/|$)/.test(keyOf(pattern)) ? undefined : keyOf(pattern);
  },
};

export const HOST_SYNTAX: Syntax = {
  write({ pattern, action }) {
    const { host, whole } = hostOf(pattern);
    // Codex refuses `*` as a denied domain, and denies what is not listed anyway.
    const isSayable = action === "allow" ? whole : action === "deny" && !isCatchAll(host);
    return isSayable ? host : undefined;
  },
};

export function pathHolds(restriction: Permission, allow: Permission): boolean {
  return (allow.category === "read" && restriction.category !== "read") || isGlob(restriction.pattern) ||
    covers(allow.pattern, restriction.pattern, "path");
}

function accessByPath(rules: readonly Permission[], notes: Notes): Map<string, string> {
  const refused = rules.filter(({ category, action, pattern }) =>
    action === "ask" || (action === "deny" && category !== "read" && isGlob(pattern))
  );
  noteRules(notes, "narrowed", "The tool cannot ask about a path, and denies even reading a glob:", refused);

  const readsAround = coverFinder(inCategory(rules, "read"), "path");
  /** Marking a path read-only must not open it where a wider rule denies reading. */
  const isUnreadable = (pattern: string): boolean => {
    const around = readsAround(pattern);
    const reopens = (restriction: Permission): boolean =>
      around.some((rule) => rule.action === "allow" && !covers(rule.pattern, restriction.pattern, "path"));
    return around.some((rule) => rule.action !== "allow" && !isGlob(rule.pattern) && !reopens(rule));
  };
  const [granted, limits] = [new Map<string, number>(), new Map<string, number>()];
  for (const { category, pattern, action } of rules) {
    const isRead = category === "read";
    const key = keyOf(pattern);
    granted.set(key, Math.max(granted.get(key) ?? 1, action === "allow" && !isRead ? 2 : 1));
    if (action === "allow") continue;
    const limit = isRead || isGlob(pattern) || isUnreadable(pattern) ? 0 : 1;
    limits.set(key, Math.min(limits.get(key) ?? 2, limit));
  }
  return new Map(
    Array.from(granted, ([key, most]) => [key, ACCESS[Math.min(most, limits.get(key) ?? 2)]]),
  );
}

function filesystemOf(rules: Permission[], opensGit: boolean, notes: Notes): Data {
  const access = [...accessByPath(rules, notes)];
  const outside = Object.fromEntries(access.filter(([pattern]) => isOutsideWorkspace(pattern)));
  const inside = Object.fromEntries(access.filter(([pattern]) => !isOutsideWorkspace(pattern)));
  const whole = outside[WORKSPACE];
  if (inside["."] === "deny") {
    notes.note(
      "narrowed",
      'It cannot start without reading the project. To use it, allow "read" in its block',
    );
  }
  // The baseline keeps .git read-only, which stops a commit.
  const closesGit = rules.some(({ pattern, action }) =>
    action !== "allow" && !isGlob(pattern) && covers(pattern, GIT_FOLDER, "path")
  );
  if (opensGit && !whole && !closesGit) inside[GIT_FOLDER] ??= "write";
  return {
    ":minimal": "read",
    ...outside,
    glob_scan_max_depth: Object.keys(inside).some((pattern) => pattern.includes("**")) ? 8 : undefined,
    [WORKSPACE]: nonEmpty(inside) ? defined({ ".": whole, ...inside }) : whole,
  };
}

function networkOf(rules: Written[]): Data | undefined {
  const domains = new Map<string, string>();
  for (const { texts: [host], action } of rules) {
    if (domains.get(host) !== "deny") domains.set(host, action);
  }
  const enabled = !rules.every(isRestriction) || undefined;
  return domains.size > 0 ? { enabled, domains: Object.fromEntries(domains) } : undefined;
}

export function renderProfile(output: Output, opensGit: boolean): Data {
  const paths = ["read", "edit", "write"].flatMap((category) => inCategory(output.rules, category));
  const anchored = paths.filter(({ pattern, added, action }) =>
    action !== "allow" && !added && !isCatchAll(pattern) && !isOutsideWorkspace(pattern) &&
    !pattern.startsWith("**/")
  );
  noteLoss(output, "widened", "Started in a subfolder, it takes that folder for the root of", anchored);
  return {
    filesystem: filesystemOf(paths, opensGit, output),
    network: networkOf(inCategory(output.rules, "webfetch")),
  };
}

export function opensGitFolder(profile: Data): boolean {
  return valueAt(profile, ["filesystem", WORKSPACE, GIT_FOLDER]) === "write";
}

export function readProfile(profile: Data): Found {
  const filesystem = asData(profile.filesystem);
  const inside = asData(filesystem[WORKSPACE]);
  const whole = inside["."];
  const workspace = whole === "read" || whole === "write" ? "./**" : "*";
  const paths = {
    ...omit(filesystem, [":minimal"]),
    ...whole ? { [workspace]: whole } : {},
    ...omit(inside, [".", ...opensGitFolder(profile) ? [GIT_FOLDER] : []]),
  };
  const rulesOfAccess = (category: string, allowing: string): Permission[] =>
    Object.entries(paths).flatMap(([pattern, access]): Permission[] => {
      if (access === "deny" || access === "none") return [{ category, pattern, action: "deny" }];
      return access === allowing ? [{ category, pattern, action: "allow" }] : [];
    });
  const { enabled, domains } = asData(profile.network);
  const hosts = Object.entries(nonEmpty(asData(domains)) ?? { "*": "allow" }).flatMap((
    [pattern, action],
  ): Permission[] =>
    action === "deny" || (action === "allow" && enabled === true)
      ? [{ category: "webfetch", pattern, action }]
      : []
  );
  const [reads, edits] = [rulesOfAccess("read", "read"), rulesOfAccess("edit", "write")];
  const readOnly = reads.filter(({ pattern, action }) =>
    action === "allow" &&
    edits.some((edit) => edit.action === "allow" && covers(edit.pattern, pattern, "path"))
  ).map(({ pattern }): Permission => ({ category: "edit", pattern, action: "deny" }));
  if (whole === "read") readOnly.push({ category: "edit", pattern: "*", action: "deny" });
  const wins = ({ category, pattern }: Permission): boolean =>
    category === "webfetch" || isGlob(pattern) || (isCatchAll(pattern) && pattern in inside);
  return { rules: [...reads, ...edits, ...readOnly, ...hosts], wins };
}
