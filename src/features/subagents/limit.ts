// A subagent's shared `tools`, in one tool's words and back. A tool never gets more than the list grants.
import { asData, asStrings, type Data, sameData, unique } from "../../base/data.ts";
import type { ToolFacts } from "../adapter.ts";
import { lookUp, type Words, words } from "../name-lists.ts";

/** How a tool limits what one agent may use. */
export interface AgentLimit {
  /** The setting that lists the agent's tools. */
  key?: string;
  /** A list by default. `commas` is one text. `switches` maps each tool that the agent lacks to false. */
  as?: "commas" | "switches";
  /** With `switches`, the names that cover all its other tools. */
  alsoOff?: Words;
  /** The names of the sources that it takes as they are. With `*` it takes the whole list as written. */
  sameNames?: Words;
  /** Laid over the tool's own `tools`. The agent gets every name of an entry. */
  tools?: ToolFacts["tools"];
  /** Other names that `import` knows, with what they are in the sources. */
  aliases?: Readonly<Record<string, Words>>;
  /** Its name for a server's tool in the list. Without it, the agent gets no server's tools. */
  mcpTool?: string;
  /** Its name for all the tools of one server. */
  mcpServer?: string;
  /** What stands for no tools, where an empty list would mean all. */
  none?: unknown;
  /** For a tool with no list: the settings that keep an agent from changing files. */
  readOnly?: Data;
}

const FINDING = ["Glob", "LS"];
const READING = ["Read", "Grep"];
const WRITING = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
const OTHERS = "Bash PowerShell WebFetch WebSearch Agent TodoWrite Skill AskUserQuestion";

/** What an agent with a read-only switch has in the sources. */
const READ_ONLY = [...READING, "Glob"];

/** The entries of a list or of one text. A comma inside parentheses belongs to its entry. */
export function toolEntries(tools: unknown): string[] {
  if (typeof tools !== "string") return asStrings(tools);
  return tools.match(/(?:[^\s,(]|\([^()]*\)|\()+/g) ?? [];
}

/** Each of a tool's names, with the names of the sources that it serves. */
function namesOf(limit: AgentLimit, tool: ToolFacts): Map<string, string[]> {
  const table = { ...tool.tools, ...limit.tools };
  const same = words(limit.sameNames);
  const served = new Map<string, string[]>();
  for (const name of [...READING, ...FINDING, ...WRITING, ...words(OTHERS)]) {
    const natives = same.includes(name) ? [name] : asStrings(table[name.toLowerCase()]);
    for (const native of natives) served.getOrInsert(native, []).push(name);
  }
  return served;
}

/** Whoever may edit a file can also write it, and whoever may read it can also search it. */
function powersOf(names: readonly string[]): Set<string> {
  const has = (group: readonly string[]): boolean => names.some((name) => group.includes(name));
  return new Set([
    ...names,
    ...has(WRITING) ? WRITING : [],
    ...has(READING) ? READING : [],
    ...has([...READING, ...FINDING]) ? FINDING : [],
  ]);
}

function serverToolName(name: string, { mcpTool, mcpServer }: AgentLimit): string | undefined {
  const [, server, tool = "*"] = /^mcp__([^*]+?)(?:__(.+))?$/.exec(name) ?? [];
  const template = tool === "*" ? mcpServer : mcpTool;
  if (!server || !template) return undefined;
  return template.replace(/\{(server|tool)\}/g, (_, part) => part === "server" ? server : tool);
}

function sharedServerTool(native: string, { mcpTool, mcpServer }: AgentLimit): string | undefined {
  for (const template of [mcpServer, mcpTool]) {
    const pieces = template?.split(/\{(?:server|tool)\}/).map((piece) => RegExp.escape(piece));
    const parts = pieces && new RegExp(`^${pieces.join("([\\w-]+?)")}$`).exec(native);
    // Without a mark of its own, such a name could as well be a built-in tool's.
    if (parts && template![0] !== "{") return ["mcp", ...parts.slice(1)].join("__");
  }
}

export interface Translation {
  /** For the tool's block. */
  settings: Data;
  /** The entries that the agent loses. */
  lost: string[];
}

/** The settings that hold an agent to these tools, as far as the tool has any. */
export function writeLimit(tools: unknown, limit: AgentLimit, tool: ToolFacts): Translation {
  const { key, readOnly } = limit;
  const names = toolEntries(tools).map((name) => name === "Task" ? "Agent" : name);
  const powers = powersOf(names);
  if (!key) return { settings: powers.has("Write") ? {} : { ...readOnly }, lost: [] };
  if (limit.sameNames === "*") {
    const isAsWritten = names.length > 0 && !limit.as;
    return { settings: { [key]: isAsWritten ? tools : inForm(names, limit) }, lost: [] };
  }
  const served = namesOf(limit, tool);
  const granted = new Map([...served].filter(([, shared]) => shared.every((name) => powers.has(name))));
  const nativesOf = (name: string): string[] => [
    ...granted.keys().filter((native) => served.get(native)!.includes(name)),
    ...asStrings(serverToolName(name, limit)),
  ];
  const kept = powersOf(names.filter((name) => nativesOf(name).length > 0));
  const value = limit.as === "switches"
    ? switchedOff([...served.keys()].filter((native) => !granted.has(native)), limit)
    : inForm(unique(names.flatMap(nativesOf)), limit);
  return { settings: { [key]: value }, lost: names.filter((name) => !kept.has(name)) };
}

/** A switch that is on would also lift the project's denies, so none is. */
function switchedOff(natives: readonly string[], { alsoOff }: AgentLimit): Data {
  return Object.fromEntries([...natives, ...words(alsoOff)].map((name) => [name, false]));
}

function inForm(natives: readonly string[], { as, none }: AgentLimit): unknown {
  if (natives.length === 0 && none !== undefined) return none;
  return as === "commas" ? natives.join(", ") : natives;
}

/** The settings in which a tool states the limit. */
export function limitKeys({ key, readOnly = {} }: AgentLimit): string[] {
  return key ? [key] : Object.keys(readOnly);
}

/** The shared `tools` that these settings stay within. `undefined` when they set no limit that we can name. */
export function readLimit(settings: Data, limit: AgentLimit, tool: ToolFacts): unknown {
  const { key, readOnly = {}, none } = limit;
  if (!key) {
    const isReadOnly = Object.entries(readOnly).some(([name, value]) => sameData(settings[name], value));
    return isReadOnly ? READ_ONLY : undefined;
  }
  const value = settings[key];
  if (value === undefined) return undefined;
  if (sameData(value, none ?? [])) return [];
  const listed = limit.as === "switches" ? switchedOn(asData(value), limit, tool) : toolEntries(value);
  if (listed.length === 0 || listed.includes("*")) return undefined;
  const barred = toolEntries(settings.disallowedTools);
  const natives = listed.filter((native) => !barred.includes(native));
  if (limit.sameNames === "*") return natives.length === listed.length ? value : natives;
  const served = namesOf(limit, tool);
  const meanings = natives.map((native) =>
    served.get(native) ?? words(lookUp(limit.aliases, native) ?? sharedServerTool(native, limit))
  );
  const names = unique(meanings.flat());
  // Such an agent may do anything, so a list would only take away the tools that have no shared name.
  const isAllPowerful = names.includes("Bash") && names.includes("Write");
  const isPartial = meanings.some((meaning) => meaning.length === 0);
  return names.length === 0 || (isAllPowerful && isPartial) ? undefined : names;
}

/** Without `*`, a tool that has no switch is on. */
function switchedOn(switches: Data, limit: AgentLimit, tool: ToolFacts): string[] {
  const keys = Object.keys(switches);
  if (switches["*"] === false) return keys.filter((name) => switches[name] === true);
  const served = namesOf(limit, tool);
  const off = keys.filter((name) => switches[name] === false).flatMap((name) => served.get(name) ?? []);
  if (off.length === 0) return [];
  const barred = off.some((name) => WRITING.includes(name)) ? [...off, ...WRITING] : off;
  return [...served].filter(([, names]) => !names.some((name) => barred.includes(name))).map(([name]) =>
    name
  );
}
