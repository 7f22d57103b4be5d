// Qoder, Trae, Letta Code, oh-my-pi, GitLab Duo and Codewhale. Each evaluator follows its tool's own matching.
import assert from "node:assert/strict";
import { random } from "../../support/random.ts";
import {
  assertImportNeverLooser,
  assertNeverLooser,
  denyFirst,
  emitted,
  joinedOutput,
  matches,
  randomPermission,
  SAMPLES,
  verdict,
  wildcard,
} from "./harness.ts";

const FILES = ["read", "edit", "write"];
const STRICTEST_FIRST = ["deny", "ask", "allow"];

function parsed(entry) {
  const [, tool, pattern] = /^([^(]+)(?:\((.*)\))?$/.exec(entry);
  return { tool, pattern };
}

/** A path under `Edit` also stands for `Write`, and a host is compared as it is. */
function qoder({ file }, category, call) {
  const name = { bash: "Bash", read: "Read", edit: "Edit", write: "Write", webfetch: "WebFetch" }[category];
  return denyFirst(file.permissions, (entry) => {
    const { tool, pattern } = parsed(entry);
    if (!pattern) return tool === name || tool === "*";
    if (tool !== (category === "write" ? "Edit" : name)) return false;
    if (category === "webfetch") return pattern === call;
    return category === "bash" && !pattern.endsWith(":*")
      ? wildcard(pattern, call)
      : matches(category, pattern, call);
  });
}

/** The actions of all the entries that match, since their order is not documented. */
function traeActions({ file }, category, call) {
  const { network = {} } = file.resourceAuthorization ?? {};
  if (category === "webfetch") {
    return Object.keys(network).filter((action) => network[action]?.some((host) => wildcard(host, call)));
  }
  const fits = (key) => {
    if (key.startsWith("r/")) return new RegExp(key.slice(2, -1)).test(call);
    return key.endsWith("*") ? call.startsWith(key.slice(0, -1)) : call === key;
  };
  const rules = Object.entries(file.customProfiles?.defaultCustomProfile.approval.commandRules ?? {});
  return rules.filter(([key]) => fits(key)).map(([, { approval }]) => approval);
}

const traeAtWorst = (...call) => traeActions(...call).includes("allow") && "allow";
const traeAtBest = (...call) => STRICTEST_FIRST.find((action) => traeActions(...call).includes(action));

function letta({ file }, category, call) {
  const { deny, alwaysAsk: ask, allow } = file.permissions ?? {};
  return denyFirst({ deny, ask, allow }, (entry) => {
    const { tool, pattern } = parsed(entry);
    if (tool.toLowerCase() !== category) return false;
    if (!pattern) return true;
    if (category !== "bash") return matches(category, pattern, call);
    return pattern.endsWith(":*") ? call.startsWith(pattern.slice(0, -2).trim()) : call === pattern;
  });
}

/** A tool's deny comes first, then the first pattern, then the tool's own key. Pages are fetched with `read`. */
function omp({ file }, category, call) {
  const whole = file.tools?.approval?.[category === "webfetch" ? "read" : category];
  const entry = category === "bash" && file.bash?.patterns.find(({ match }) => wildcard(match, call));
  const approval = whole === "deny" || !entry ? whole : entry.approval;
  return approval === "prompt" ? "ask" : approval;
}

function duo({ file }, _category, call) {
  const given = call.split(" ");
  const fits = (words) =>
    words.length === given.length &&
    words.every((word, at) => word === "*" ? !given[at].startsWith("-") : word === given[at]);
  return file.permissions?.some(({ resource, effect }) => effect === "allow" && fits(resource.split(" "))) &&
    "allow";
}

function codewhale({ file }, category, call) {
  const name = { bash: "exec_shell", read: "read_file", edit: "edit_file", write: "write_file" }[category];
  const fits = ({ tool, command, command_exact, path }) => {
    if (tool !== name) return false;
    if (command) return call === command || (!command_exact && call.startsWith(`${command} `));
    return !path || path === call;
  };
  return STRICTEST_FIRST.find((action) => file.rules?.some((rule) => rule.action === action && fits(rule)));
}

function constitution({ file }, _category, call) {
  const covers = (glob) => wildcard(glob, call, ".") || wildcard(glob.replace("**/", ""), call, ".");
  const holds = file.protected_invariants?.filter(({ paths }) => paths.some(covers)) ?? [];
  if (holds.length === 0) return undefined;
  return holds.some(({ action }) => action === "block") ? "deny" : "ask";
}

const TOOLS = [
  ["qoder", ["bash", ...FILES, "webfetch"], qoder],
  ["trae", ["bash", "webfetch"], traeAtWorst, true],
  ["lettacode", ["bash", ...FILES], letta],
  ["omp", ["bash", ...FILES, "webfetch"], omp],
  ["gitlabduo", ["bash"], duo, true],
  ["codewhale", ["bash", ...FILES], codewhale, true],
];

for (const [id, categories, evaluate, global = false] of TOOLS) {
  Deno.test(`${id} never allows what the source restricts`, () =>
    assertNeverLooser(id, categories, evaluate, { global, seeds: 120 }));
}

const IMPORTS = [
  ["qoder", ["bash", ...FILES, "webfetch"], qoder],
  ["trae", ["bash", "webfetch"], traeAtBest, true],
  ["lettacode", ["bash", ...FILES], letta],
  ["omp", ["bash", ...FILES], omp],
  ["codewhale", ["bash", ...FILES], codewhale, true],
  ["codewhale", ["edit", "write"], constitution],
];

for (const [id, categories, evaluate, global = false] of IMPORTS) {
  Deno.test(`an import from ${id}${global ? " --global" : ""} grants nothing that it restricts`, () =>
    assertImportNeverLooser(id, categories, joinedOutput(id, { global }), evaluate, { global, seeds: 40 }));
}

// These run whatever no entry stops, so each restriction must have an entry that is at least as strict.
const PERMISSIVE = [["omp", "bash", omp], ["codewhale", "edit", constitution], [
  "codewhale",
  "write",
  constitution,
]];

for (const [id, category, evaluate] of PERMISSIVE) {
  Deno.test(`${id} enforces each restriction under ${category}`, () => {
    for (let seed = 0; seed < 80; seed++) {
      const permission = randomPermission(random(seed), [category]);
      const output = emitted(id, { permission });
      for (const call of SAMPLES[category].calls) {
        const meant = verdict(permission, category, call) ?? "allow";
        const enforced = evaluate(output, category, call) ?? "allow";
        const isAsStrict = STRICTEST_FIRST.indexOf(enforced) <= STRICTEST_FIRST.indexOf(meant);
        assert.ok(
          isAsStrict,
          `${JSON.stringify(permission)} says ${meant} of "${call}", and ${id} ${enforced}`,
        );
      }
    }
  });
}
