import { asStrings, unique } from "../../base/data.ts";
import type { ToolFacts } from "../adapter.ts";
import { words } from "../name-lists.ts";
import type { ToolNames } from "./matchers.ts";

/** The tools that a matcher in the sources may name. `Task` is the older name of `Agent`. */
const SHARED_NAMES = `
  Bash PowerShell Read Write Edit MultiEdit NotebookEdit Grep Glob LS WebFetch WebSearch Agent Task
  AskUserQuestion TodoWrite Skill
`;

export interface MatcherFacts extends ToolFacts {
  /** Its matchers take Claude Code's names: all of them, or those in a plain list such as `Write|Edit`. */
  takesClaudeNames?: "always" | "in lists";
  /** The pattern for a server's tool, where `mcpTool` cannot say it. */
  mcpMatcher?: ToolNames["mcp"];
}

/** How a tool's matchers spell its tools. Its hooks' own `tools` are laid over the tool's. */
export function toolNamesOf(tool: ToolFacts, hooks: MatcherFacts): ToolNames | undefined {
  const { mcpTool = tool.mcpTool, mcpMatcher, takesClaudeNames } = hooks;
  if (takesClaudeNames === "always" || !(tool.tools || hooks.tools || mcpTool)) return undefined;
  const table = { ...tool.tools, ...hooks.tools };
  const builtin: Record<string, string> = {};
  const standIns: Record<string, string[]> = {};
  for (const name of words(SHARED_NAMES)) {
    const [usual, ...others] = asStrings(table[name === "Task" ? "agent" : name.toLowerCase()]);
    if (usual) builtin[name] = usual;
    if (others.length > 0) standIns[usual] = unique([...standIns[usual] ?? [], ...others]);
  }
  const mcp = mcpMatcher ?? (mcpTool ? mcpPattern(mcpTool) : undefined);
  return { builtin, standIns, takesLists: takesClaudeNames === "in lists", mcp };
}

function mcpPattern(template: string): ToolNames["mcp"] {
  const [prefix] = template.split("{", 1);
  return (server, tool) => {
    if (prefix && server === ".*" && tool === ".*") return `${prefix}.*`;
    // A name without its server cannot pick out one server's tools.
    if (tool === ".*" && !template.includes("{server}")) return undefined;
    return template.replace(/\{(server|tool)\}/g, (_, part) => part === "server" ? server : tool);
  };
}
