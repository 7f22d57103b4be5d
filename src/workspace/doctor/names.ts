import { asStrings } from "../../base/data.ts";
import { nearest } from "../../base/words.ts";
import { findTarget } from "../../engine/names.ts";
import { blockNames, serversIn } from "../../features/mcp/document.ts";
import { words } from "../../features/name-lists.ts";
import { nearMiss, type Slip } from "../../features/slips.ts";
import type { KeyPath } from "../../formats/syntax.ts";
import { NAMING_TARGET } from "../../targets/defaults.ts";
import type { Checkup } from "./checkup.ts";

// Whether a tool, a server or a skill that a source names is there.

/** How the sources name tools. Only a near miss is reported, so a name that is missing here does no harm. */
export const SOURCE_TOOLS: readonly string[] = words(`
  Bash Read Edit MultiEdit Write Grep Glob LS NotebookEdit NotebookRead WebFetch WebSearch Agent Task Skill
  TodoWrite TodoRead AskUserQuestion PowerShell
`);

const MCP_TOOL = /^mcp__([\w-]+?)(?:__|$)/;

function unknownName(path: KeyPath, reason: string, meant: string | undefined, otherwise = ""): Slip[] {
  return [{ code: "unknown-name", path, reason, hint: meant ? `Did you mean "${meant}"?` : otherwise }];
}

/** A tool's table holds only some of its names, so a short one may be real however near it is. */
const SHORTEST_NATIVE_TYPO = 8;

function meantTool(name: string, block: string): string | undefined {
  const native = Object.values(findTarget(block)?.tools ?? {}).flat();
  if (native.includes(name)) return undefined;
  if (block === NAMING_TARGET || /^[A-Z]/.test(name)) return nearMiss(name, SOURCE_TOOLS);
  return name.length >= SHORTEST_NATIVE_TYPO ? nearest(name, native, 1) : undefined;
}

/** `name` may carry a pattern, as in `Bash(git *)`. `block` is the tool whose names apply. */
export function unknownTool(
  checkup: Checkup,
  name: string,
  path: KeyPath,
  block: string = NAMING_TARGET,
): Slip[] {
  if (name.startsWith("mcp__")) return misspeltServer(checkup, name, path);
  const [, tool] = /^([\w-]+)(?:\(|$)/.exec(name) ?? [];
  const meant = tool && meantTool(tool, block);
  return meant ? unknownName(path, `There is no tool "${tool}"`, meant) : [];
}

function serverNames({ sources }: Checkup): string[] {
  return sources.of("mcp").flatMap(({ data }) =>
    [data, ...blockNames(data).map((block) => data[block])].flatMap((holder) => [...serversIn(holder).keys()])
  );
}

/** Only a near miss, since a rule about a tool may well be for a server that each person adds. */
export function misspeltServer(checkup: Checkup, tool: string, path: KeyPath): Slip[] {
  const server = MCP_TOOL.exec(tool)?.[1];
  const known = serverNames(checkup).map((name) => name.replace(/[^\w-]/g, "_"));
  const meant = server && nearMiss(server, known);
  return meant ? unknownName(path, `There is no server "${server}"`, meant) : [];
}

/** A name with a colon belongs to a plugin. */
function isForeign(name: string): boolean {
  return name.includes(":");
}

export function unknownServer(checkup: Checkup, name: string, path: KeyPath): Slip[] {
  const known = serverNames(checkup);
  if (known.includes(name) || isForeign(name) || checkup.sources.broken.has("mcp")) return [];
  return unknownName(
    path,
    `There is no server "${name}"`,
    nearest(name, known),
    "Add it to mcp.jsonc, or remove the name",
  );
}

export function unknownSkill({ sources, project }: Checkup, name: string, path: KeyPath): Slip[] {
  const titles = sources.of("skills").flatMap(({ data }) => asStrings(data.name));
  const known = [...sources.names.get("skills") ?? [], ...titles];
  if (known.includes(name) || isForeign(name)) return [];
  const mayBeInstalledLater = project?.config.sources?.some(({ skills }) =>
    !skills || skills.includes("*") || skills.includes(name)
  );
  if (mayBeInstalledLater && !nearMiss(name, known)) return [];
  return unknownName(
    path,
    `There is no skill "${name}"`,
    nearest(name, known),
    "Add the skill, or remove the name",
  );
}
