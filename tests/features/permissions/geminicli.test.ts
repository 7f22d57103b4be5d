import assert from "node:assert/strict";
import { parseData } from "../../../src/formats/data.ts";
import { ingested } from "../../support/memory.ts";
import { assertImportNeverLooser, assertNeverLooser, emitted } from "./harness.ts";

const POLICY = ".gemini/policies/rulesync.toml";
const TOOLS = {
  bash: "run_shell_command",
  read: "read_file",
  edit: "replace",
  write: "write_file",
  webfetch: "web_fetch",
};
const ALL = Object.keys(TOOLS);

function argumentsOf(category, call) {
  if (category === "webfetch") return `{\0"prompt":"Read https://${call}/page"\0}`;
  return `{\0"${category === "bash" ? "command" : "file_path"}":${JSON.stringify(call)}\0}`;
}

function meets({ toolName, mcpName, commandPrefix, commandRegex, argsPattern }, category, call) {
  const [, server, tool = TOOLS[category]] = /^mcp__(.+)__(.+)$/.exec(category) ?? [];
  if (mcpName && (!server || ![server, "*"].includes(mcpName))) return false;
  if (![tool, "*"].includes(toolName)) return false;
  if (commandPrefix) return call === commandPrefix || call.startsWith(`${commandPrefix} `);
  // It skips a policy where a quantifier follows a group, once any group has held one.
  if (/\([^)]*[*+?{].*\)[*+?{]/.test(commandRegex ?? argsPattern ?? "")) return false;
  const expression = commandRegex ? `\0"command":"(?:${commandRegex})` : argsPattern ?? "";
  return new RegExp(expression).test(argumentsOf(category, call));
}

/** The matching policy with the highest priority decides. Among equals, the test takes the loosest. */
function decide({ file, files }, category, call) {
  const { rule = [] } = files ? parseData(files[POLICY] ?? "", "toml", POLICY) : file;
  const hits = rule.filter((policy) => meets(policy, category, call));
  const top = hits.filter(({ priority }) => hits.every((other) => other.priority <= priority));
  const decision = ["allow", "ask_user", "deny"].find((one) => top.some((policy) => policy.decision === one));
  return decision?.replace("_user", "");
}

const decider = (permission) => {
  const output = emitted("geminicli", { permission });
  return (category, ...calls) => calls.map((call) => decide(output, category, call));
};

Deno.test("geminicli never allows what the source restricts", () =>
  assertNeverLooser("geminicli", ALL, decide, { seeds: 80 }));

Deno.test("an import from geminicli never grants what the tool restricts", () => {
  const condition = ({ category, pattern }) => {
    if (pattern === "*") return {};
    const expression = pattern.replaceAll(".", "\\.").replace(/\*+/g, ".*");
    if (category !== "bash") return { argsPattern: expression };
    return /^[\w -]+( \*)?$/.test(pattern)
      ? { commandPrefix: pattern.replace(" *", "") }
      : { commandRegex: expression };
  };
  const policy = (rule, priority) => ({
    toolName: TOOLS[rule.category],
    ...condition(rule),
    decision: rule.action === "ask" ? "ask_user" : rule.action,
    priority,
  });
  assertImportNeverLooser(
    "geminicli",
    ALL,
    (rules) => ({ path: POLICY, file: { rule: rules.map(policy) } }),
    decide,
  );
});

Deno.test("geminicli keeps a default, its exceptions and their exceptions", () => {
  const bash = {
    "*": "deny",
    "git *": "allow",
    "git push *": "ask",
    "git push -n": "allow",
    'git * "x"': "deny",
  };
  const commands = ["make", "gitk", "git log", "git push", "git push -n", "git push -n a", 'git tag "x"'];
  assert.deepEqual(decider({ bash })("bash", ...commands), [
    "deny",
    "deny",
    "allow",
    "ask",
    "allow",
    "ask",
    "deny",
  ]);
});

Deno.test("geminicli denies a path however it is typed, and allows none that climbs out", () => {
  const of = decider({ read: { "keys/**": "deny" }, edit: { "src/**": "allow", "*.lock": "deny" } });
  assert.deepEqual(of("read", "keys/a", "./keys/a", "/p/keys/a", "monkeys/a"), [
    "deny",
    "deny",
    "deny",
    undefined,
  ]);
  assert.deepEqual(of("edit", "src/a.ts", "./src/.rc", "src/../.env"), ["allow", "allow", undefined]);
  assert.deepEqual(of("write", "deno.lock"), ["deny"]);
});

Deno.test("geminicli names a server and its tool apart", () => {
  const of = decider({
    mcp: { "*": "deny", my_docs: "allow" },
    mcp__my_docs__erase: "ask",
    mcp__my_docs__drop: "deny",
  });
  const tools = ["my_docs__find", "my_docs__erase", "my_docs__drop", "other__find"];
  assert.deepEqual(tools.flatMap((tool) => of(`mcp__${tool}`, "")), ["allow", "ask", "deny", "deny"]);
});

Deno.test("a project's settings name its policy file, and keep the home folder's policies loading", () => {
  const source = { permission: { bash: { "rm *": "deny" } } };
  const settingsIn = (setup) =>
    JSON.parse(emitted("geminicli", source, setup).files[".gemini/settings.json"]);
  assert.deepEqual(settingsIn({}), { policyPaths: ["~/.gemini/policies", POLICY] });
  assert.deepEqual(settingsIn({ global: true }), { policyPaths: ["~/.gemini/policies"] });
});

Deno.test("geminicli imports what it generated, the settings' lists and other policy files", () => {
  const permission = {
    bash: { "*": "ask", "git status": "allow", "npm *": "allow", "curl * -k *": "deny" },
    read: { "docs/**/*.md": "allow", "**/*.pem": "deny" },
    webfetch: { "ads.example": "deny" },
    mcp__docs__erase: { "*": "deny" },
  };
  const { files } = emitted("geminicli", { permission });
  assert.deepEqual(ingested("geminicli", "permissions", files).source.permission, permission);

  const { source } = ingested("geminicli", "permissions", {
    ".gemini/settings.json": { tools: { allowed: ["run_shell_command(ls)"], exclude: ["web_fetch"] } },
    ".gemini/policies/team.toml":
      '[[rule]]\ntoolName = "replace"\ndecision = "allow"\npriority = 5\nmodes = ["plan"]\n',
  });
  assert.deepEqual(source.permission, { bash: { "ls *": "allow" }, webfetch: { "*": "deny" } });
  assert.deepEqual(source.geminicli.rules, [{
    toolName: "replace",
    decision: "allow",
    priority: 5,
    modes: ["plan"],
  }]);
});
