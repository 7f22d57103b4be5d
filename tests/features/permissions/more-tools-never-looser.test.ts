// Each evaluator follows its tool's documented matching rules.
import {
  assertImportNeverLooser,
  assertNeverLooser,
  denyFirst,
  joinedOutput,
  matches,
  wildcard,
} from "./harness.ts";

const FILES = ["read", "edit", "write"];
const EVERY = ["bash", ...FILES, "webfetch"];
const glob = (pattern, path) => matches("read", pattern, path);
const startsWithWords = (prefix, command) => command === prefix || command.startsWith(`${prefix} `);
const plain = (category, pattern, call) =>
  category === "bash" ? wildcard(pattern, call) : matches(category, pattern, call);

/** Whether a `Tool(pattern)` entry matches a call of one of these tools. */
function hits(entry, tools, test) {
  const [, tool, pattern] = /^([^(]+)(?:\((.*)\))?$/.exec(entry);
  return [tools].flat().includes(tool) && (!pattern || test(pattern));
}

function amp({ file }, category, call) {
  const [name, argument, value] = {
    bash: ["Bash", "cmd", call],
    read: ["Read", "path", `/project/${call}`],
    edit: ["edit_file", "path", `/project/${call}`],
    write: ["create_file", "path", `/project/${call}`],
    webfetch: ["read_web_page", "url", `https://${call}/`],
  }[category];
  const isTool = (tool) => wildcard(tool, name);
  if (file["amp.tools.disable"]?.some(isTool)) return "deny";
  return file["amp.permissions"]?.find(({ tool, matches }) =>
    isTool(tool) && (!matches || (argument in matches && wildcard(matches[argument], value)))
  )?.action.replace("reject", "deny");
}

function bob({ file }, _category, call) {
  const executors = file.approval?.allowedExecutors ?? [];
  const [allow, deny] = ["approvedCommands", "deniedCommands"].map((key) =>
    executors.flatMap((one) => one[key])
  );
  return denyFirst({ allow, deny }, (prefix) => call.startsWith(prefix));
}

/** In a trusted project, an allow comes before an ask. */
function codebuddy({ file }, category, call) {
  const tools = category === "write" ? ["Write", "Edit"] : [CLAUDE_STYLE[category]];
  const test = (pattern) =>
    category === "bash" && !pattern.endsWith(":*")
      ? wildcard(pattern, call)
      : matches(category, pattern, call);
  return ["deny", "allow", "ask"].find((action) =>
    file.permissions?.[action]?.some((entry) => hits(entry, [...tools, "*"], test))
  );
}

function kiroUser({ file }, category, call) {
  const name = { bash: "shell", read: "fs_read", webfetch: "web_fetch" }[category] ?? "fs_write";
  const test = (pattern) => FILES.includes(category) ? glob(pattern, call) : wildcard(pattern, call);
  const found = (file.rules ?? []).filter(({ capability, match = ["*"] }) =>
    capability === name && match.some(test)
  );
  return ["deny", "ask", "allow"].find((action) => found.some(({ effect }) => effect === action));
}

function reasonix({ file }, category, call) {
  const tools = {
    bash: "Bash",
    read: "read_file",
    edit: "Edit",
    write: ["write_file", "Edit"],
    webfetch: "web_fetch",
  };
  const test = (pattern) => category === "bash" ? matches(category, pattern, call) : wildcard(pattern, call);
  return denyFirst(file.permissions, (entry) => hits(entry, tools[category], test));
}

function antigravity({ file }, category, call) {
  const [action, test] = {
    bash: ["command", (prefix) => startsWithWords(prefix, call)],
    webfetch: ["read_url", (host) => `.${call}`.endsWith(`.${host}`)],
  }[category] ?? [category === "read" ? "read_file" : "write_file", (path) =>
    `${call}/`.startsWith(`${path}/`)];
  return denyFirst(
    file.permissions,
    (entry) => hits(entry, action, (target) => target === "*" || test(target)),
  );
}

function augmentcode({ file }, category, call) {
  const tools = {
    bash: "launch-process",
    read: "view",
    edit: "str-replace-editor",
    write: "save-file",
    webfetch: "web-fetch",
  };
  return file.toolPermissions.find(({ toolName, shellInputRegex = "" }) =>
    toolName === tools[category] && new RegExp(shellInputRegex).test(call)
  )?.permission.type.replace("-user", "");
}

function continueCli({ file }, category, call) {
  const tool = { bash: "Bash", read: "Read", edit: "Edit", write: "Write", webfetch: "Fetch" }[category];
  const test = (pattern) =>
    category === "webfetch"
      ? wildcard(pattern, `https://${call}/`)
      : !["read", "write"].includes(category) && wildcard(pattern, call);
  return denyFirst({ ...file, deny: file.exclude }, (entry) => hits(entry, [tool, "*"], test));
}

function crush({ file }, category) {
  const tool = { read: "view", webfetch: "fetch" }[category] ?? category;
  return denyFirst(
    { allow: file.permissions?.allowed_tools, deny: file.options?.disabled_tools },
    (entry) => entry === tool,
  );
}

function deepagents({ file }, _category, call) {
  return file.shell?.allow_list.some((name) => name === "all" || name === call.split(" ")[0]) && "allow";
}

function devin({ file }, category, call) {
  if (category !== "bash") {
    const scope = { read: "Read", webfetch: "Fetch" }[category] ?? "Write";
    return denyFirst(
      file.permissions,
      (entry) => hits(entry, scope, (pattern) => matches(category, pattern, call)),
    );
  }
  const longest = (action) =>
    Math.max(
      0,
      ...(file.permissions?.[action] ?? []).filter((entry) =>
        hits(entry, "Exec", (prefix) => startsWithWords(prefix, call))
      ).map(({ length }) => length),
    );
  if (longest("deny") > 0) return "deny";
  return longest("allow") >= Math.max(1, longest("ask")) ? "allow" : longest("ask") > 0 && "ask";
}

function factorydroid({ file }, _category, call) {
  return denyFirst(
    { allow: file.commandAllowlist, ask: file.commandDenylist, deny: file.commandBlocklist },
    (entry, action) =>
      action === "allow"
        ? startsWithWords(entry, call) || matches("bash", entry, call)
        : startsWithWords(entry, call),
  );
}

function goose({ file }, category) {
  const { always_allow: allow, ask_before: ask, never_allow: deny } = file.user ?? {};
  const tool = category === "bash" ? "shell" : category;
  return denyFirst({ allow, ask, deny }, (entry) => entry === tool);
}

function callLists(key, tools) {
  return ({ file }, category, call) =>
    denyFirst(
      file[key],
      (entry) => hits(entry, [tools[category], "*"], (pattern) => matches(category, pattern, call)),
    );
}

function junie({ file }, category, call) {
  const group = { bash: "executables", read: "readOutsideProject" }[category] ?? "fileEditing";
  return file.rules[group]?.rules.find(({ prefix, pattern }) =>
    prefix ? call.startsWith(prefix) : plain(category, pattern, call)
  )?.action;
}

/** A path glob with `?(...)` and `*(...)`, whose plain `*` stops at a slash. */
function extendedGlob(pattern) {
  const closers = [];
  const source = pattern.replace(/\\.|\[[^\]]+\]|[?*]\(|\*\*|[^]/g, (token) => {
    if (token.endsWith("(") && token[0] !== "\\") return closers.push(token[0]) && "(?:";
    if (token === ")") return `)${closers.pop()}`;
    return { "**": ".*", "*": "[^/]*", ".": "\\." }[token] ?? token;
  });
  return new RegExp(`^${source}$`);
}

function kimi({ file }, category, call) {
  const tool = { bash: "Bash", read: "Read", edit: "Edit", write: "Write", webfetch: "FetchURL" }[category];
  const subject = category === "bash" ? call : `https://${call}/a/b`;
  const test = (pattern) =>
    FILES.includes(category) ? glob(pattern, call) : extendedGlob(pattern).test(subject);
  const found = file.permission.rules.filter(({ pattern }) => hits(pattern, tool, test));
  return ["deny", "ask", "allow"].find((action) => found.some(({ decision }) => decision === action));
}

function pool({ file }, category, call) {
  if (category === "bash") return denyFirst(file.tools?.shell, (pattern) => wildcard(pattern, call));
  return denyFirst(
    file.paths,
    ({ path, write }, action) => glob(path, call) && (action === "deny" || write || category === "read"),
  );
}

function rovodev({ file }, category, call) {
  const { bash = {}, tools = {}, default: fallback } = file.toolPermissions ?? {};
  if (category !== "bash") return tools[category === "read" ? "open_files" : "create_file"] ?? fallback;
  const entry = bash.commands?.find(({ command }) => command === call) ??
    bash.commands?.find(({ command }) => command.endsWith(".*") && new RegExp(`^${command}$`).test(call));
  return entry?.permission ?? bash.default ?? fallback;
}

function tabnine({ file }, category, call) {
  const tool = {
    bash: "run_shell_command",
    read: "read_file",
    edit: "replace",
    write: "write_file",
    webfetch: "web_fetch",
  }[category];
  if (file.tools?.exclude?.includes(tool)) return "deny";
  return file.tools?.allowed?.some((entry) => hits(entry, tool, (prefix) => startsWithWords(prefix, call))) &&
    "allow";
}

function vibe({ file }, category, call) {
  const tool = { read: "read_file", write: "write_file" }[category] ?? category;
  if (file.disabled_tools?.includes(tool)) return "deny";
  const { allowlist: allow, denylist: deny, permission } = file.tools?.[tool] ?? {};
  const test = (pattern, action) => {
    if (category === "bash") return startsWithWords(pattern, call);
    return action === "deny" ? wildcard(pattern, `/project/${call}`) : glob(pattern, call);
  };
  return denyFirst({ allow, deny }, test) ?? (permission === "always" && "allow");
}

function warp({ file }, _category, call) {
  const { agent_mode_command_execution_allowlist: allow, agent_mode_command_execution_denylist: deny } =
    file.agents?.profiles ?? {};
  return denyFirst({ allow, deny }, (regex) => new RegExp(`^(?:${regex})$`).test(call));
}

function zed({ file }, category, call) {
  const { tools = {}, default: fallback } = file.agent?.tool_permissions ?? {};
  const table =
    tools[{ bash: "terminal", edit: "edit_file", write: "write_file", webfetch: "fetch" }[category]] ?? {};
  const input = category === "webfetch" ? `https://${call}/page` : call;
  const lists = { allow: table.always_allow, ask: table.always_confirm, deny: table.always_deny };
  return denyFirst(lists, ({ pattern }) => new RegExp(pattern, "i").test(input)) ??
    (table.default ?? fallback)?.replace("confirm", "ask");
}

const CLAUDE_STYLE = { bash: "Bash", read: "Read", edit: "Edit", write: "Write", webfetch: "WebFetch" };
const DIALECTS = [
  ["amp", EVERY, amp],
  ["antigravity-cli", EVERY, antigravity, { global: true }],
  ["augmentcode", EVERY, augmentcode],
  ["bob", ["bash"], bob, { global: true }],
  ["codebuddy", EVERY, codebuddy],
  ["continue", EVERY, continueCli, { global: true }],
  ["crush", EVERY, crush],
  ["deepagents", ["bash"], deepagents, { global: true }],
  ["devin", EVERY, devin],
  ["factorydroid", ["bash"], factorydroid],
  ["goose", ["bash", "edit", "write"], goose, { global: true }],
  ["grokcli", EVERY, callLists("permission", { ...CLAUDE_STYLE, write: "Edit" })],
  ["junie", ["bash", ...FILES], junie, { global: true }],
  ["kimi-code", EVERY, kimi, { global: true }],
  ["kiro-cli", EVERY, kiroUser, { global: true }],
  ["pool", ["bash", ...FILES], pool],
  ["reasonix", EVERY, reasonix],
  ["rovodev", ["bash", ...FILES], rovodev],
  ["tabnine", EVERY, tabnine],
  ["vibe", ["bash", ...FILES], vibe],
  ["warp", ["bash"], warp, { global: true }],
  ["zed", ["bash", "edit", "write", "webfetch"], zed, { global: true }],
];

for (const [id, categories, evaluate, setup] of DIALECTS) {
  Deno.test(`${id} never allows what the source denies or asks for`, () =>
    assertNeverLooser(id, categories, evaluate, { seeds: 100, ...setup }));
  // This tool's file holds no restriction.
  if (id === "deepagents") continue;
  Deno.test(`an import from ${id} never grants what the tool restricts`, () =>
    assertImportNeverLooser(id, categories, joinedOutput(id, setup), evaluate, { seeds: 100, ...setup }));
}
