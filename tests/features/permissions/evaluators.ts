// Each evaluator follows its tool's documented matching rules.
import { denyFirst, matches, wildcard } from "./harness.ts";

const glob = (pattern, path) => matches("read", pattern, path);

export function callLists(tools, test = matches) {
  return ({ file }, category, call) =>
    denyFirst(file.permissions, (entry) => {
      const [, tool, pattern] = /^([^(]+)(?:\((.*)\))?$/.exec(entry);
      return (tool === "*" || [tools[category]].flat().includes(tool)) &&
        (!pattern || test(category, pattern, call));
    });
}

export const cursor = callLists(
  { bash: "Shell", read: "Read", edit: "Write", write: "Write", webfetch: "WebFetch" },
  (category, pattern, call) =>
    category === "webfetch"
      ? wildcard(pattern, call)
      : matches(category, pattern, call) || pattern === call.split(" ")[0],
);

const approval = (entry) => entry && (entry[1] ? "allow" : "ask");

export function copilot({ file }, category, call) {
  const entries = (name) => Object.entries(file[`chat.tools.${name}.autoApprove`] ?? {});
  if (category === "webfetch") return approval(entries("urls").find(([host]) => wildcard(host, call)));
  if (category !== "bash") return approval(entries("edits").findLast(([pattern]) => glob(pattern, call)));
  const hits = entries("terminal").filter(([key]) =>
    key.startsWith("/")
      ? new RegExp(key.slice(1, -1)).test(call)
      : call.startsWith(key) && !/\w/.test(call[key.length] ?? "")
  );
  return approval(hits.find(([, approves]) => !approves) ?? hits[0]);
}

export function kiro({ file }, category, call) {
  if (category === "webfetch") return file.allowedTools.includes("web_fetch") && "allow";
  const { shell, read, write } = file.toolsSettings;
  if (category === "bash") {
    return denyFirst(
      { allow: shell.allowedCommands, deny: shell.deniedCommands },
      (regex) => new RegExp(`^${regex}$`).test(call),
    );
  }
  const { allowedPaths: allow, deniedPaths: deny } = category === "read" ? read : write;
  return denyFirst({ allow, deny }, (pattern) => glob(pattern, call));
}

export function roo({ file }, _category, call) {
  const longest = (list = []) =>
    Math.max(
      0,
      ...list.filter((prefix) => prefix === "*" || call.startsWith(prefix)).map(({ length }) => length),
    );
  const denied = longest(file["roo-cline.deniedCommands"]);
  return longest(file["roo-cline.allowedCommands"]) > denied ? "allow" : denied > 0 && "deny";
}

export function takt({ file }, category) {
  const mode = file.provider_profiles["claude-sdk"].default_permission_mode;
  return (mode === "full" || (mode === "edit" && category !== "bash")) && "allow";
}

export const wildcardLists = (listsOf) => ({ file }, _category, call) =>
  denyFirst(listsOf(file), (pattern) => wildcard(pattern, call));

/** The last matching pattern of the last matching key decides. A final ` *` is optional. */
export function lastMatch(permission, category, call) {
  const tool = category === "write" ? "edit" : category;
  const rules = Object.entries(permission ?? {}).filter(([key]) => wildcard(key, tool))
    .flatMap(([, value]) => Object.entries(typeof value === "string" ? { "*": value } : value));
  const fits = (pattern) => wildcard(pattern, call, ".");
  return rules.findLast(([pattern]) => fits(pattern) || fits(pattern.replace(/ \*$/, "")))
    ?.[1];
}

export function codexProfile({ file }, category, call) {
  const { filesystem, network } = file.permissions?.rulesync ?? { filesystem: {} };
  if (category === "webfetch") {
    const hits = Object.entries(network?.domains ?? {}).filter(([host]) => wildcard(host, call));
    return (hits.find(([, action]) => action === "deny") ?? hits[0])?.[1];
  }
  const isGlob = (path) => path.replace(/\/\*\*$/, "").includes("*");
  const hits = Object.entries(filesystem[":workspace_roots"] ?? {})
    .filter(([path]) => path === "." || wildcard(path, call));
  if (hits.some(([path]) => isGlob(path))) return "deny";
  const [, access] = hits.sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return access && (access === "write" || (access === "read" && category === "read") ? "allow" : "deny");
}
