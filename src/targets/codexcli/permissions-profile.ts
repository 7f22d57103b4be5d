import { posix } from "node:path";
import { asData, type Data, nonEmpty, omit } from "../../base/data.ts";
import type { Notes } from "../../features/adapter.ts";
import { asEnforced } from "../../features/permissions/enforced.ts";
import { respelled, withBothRoots, withoutBraces } from "../../features/permissions/paths.ts";
import { covers, hostOf, isCatchAll, overlapFinder } from "../../features/permissions/patterns.ts";
import { noteRules, type Permission, type Policy, rulesFor } from "../../features/permissions/policy.ts";
import { noteDropped, translate, withhold } from "../../features/permissions/translate.ts";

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

/** Codex expands `{a,b}` only beside a wildcard. */
function pathRules(policy: Policy): Permission[] {
  return respelled(
    ["read", "edit", "write"].flatMap((category) => rulesFor(policy, category)),
    (rule) => withBothRoots(rule, ""),
    (rule) => isGlob(rule.pattern) ? rule.pattern : withoutBraces(rule),
  );
}

function accessByPath(all: readonly Permission[], notes: Notes): Map<string, string> {
  const isUnsayable = ({ pattern, action }: Permission): boolean =>
    (action === "allow" && (isGlob(pattern) || isCatchAll(pattern))) || /^\.\.(?:\/|$)/.test(keyOf(pattern));
  noteDropped(all.filter(isUnsayable), notes);
  const rules = withhold(all.filter((rule) => !isUnsayable(rule)), {
    folds: { edit: "read", write: "read" },
    holds: (restriction, allow) =>
      (allow.category === "read" && restriction.category !== "read") || isGlob(restriction.pattern) ||
      covers(allow.pattern, restriction.pattern, "path"),
  }, notes);
  const refused = rules.filter(({ category, action, pattern }) =>
    action === "ask" || (action === "deny" && category !== "read" && isGlob(pattern))
  );
  noteRules(notes, "narrowed", "The tool cannot ask about a path, and denies even reading a glob:", refused);

  const reading = overlapFinder(
    rules.filter(({ category }) => category === "read"),
    ({ pattern }) => pattern,
    "path",
  );
  /** Marking a path read-only must not open it where a wider rule denies reading. */
  const isUnreadable = (pattern: string): boolean => {
    const around = reading(pattern).filter((rule) => covers(rule.pattern, pattern, "path"));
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

function filesystemOf(policy: Policy, opensGit: boolean, notes: Notes): Data {
  const rules = pathRules(policy);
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
    [WORKSPACE]: nonEmpty(inside) ? { ...whole ? { ".": whole } : {}, ...inside } : whole,
  };
}

function networkOf(policy: Policy, notes: Notes): Data | undefined {
  const rules = rulesFor(policy, "webfetch");
  const write = (rule: Permission): Permission | undefined => {
    const { host, whole } = hostOf(rule.pattern);
    // Codex refuses `*` as a denied domain, and denies what is not listed anyway.
    return (rule.action === "allow" ? whole : rule.action === "deny" && !isCatchAll(host)) ? rule : undefined;
  };
  const { allow, deny } = translate(rules, { write }, notes);
  const kept = new Set([...allow, ...deny]);
  const domains = new Map<string, string>();
  for (const { pattern, action } of rules.filter((rule) => kept.has(rule))) {
    const { host } = hostOf(pattern);
    if (domains.get(host) !== "deny") domains.set(host, action);
  }
  return domains.size > 0
    ? { enabled: allow.length > 0 || undefined, domains: Object.fromEntries(domains) }
    : undefined;
}

export function emitCodexProfile(policy: Policy, base: string, opensGit: boolean, notes: Notes): Data {
  return {
    extends: base,
    filesystem: filesystemOf(policy, opensGit, notes),
    network: networkOf(policy, notes),
  };
}

export function ingestCodexProfile(profile: Data, notes: Notes): Permission[] {
  const filesystem = asData(profile.filesystem);
  const inside = asData(filesystem[WORKSPACE]);
  const whole = inside["."];
  const paths = {
    ...omit(filesystem, [":minimal"]),
    ...whole ? { [whole === "read" || whole === "write" ? "./**" : "*"]: whole } : {},
    ...omit(inside, [".", ...inside[GIT_FOLDER] === "write" ? [GIT_FOLDER] : []]),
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
  return asEnforced([...reads, ...edits, ...readOnly, ...hosts], { wins }, notes);
}
