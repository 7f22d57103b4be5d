import { asData, type Data, nonEmpty, omit, pick, sameData } from "../../base/data.ts";
import type { Adapter, Place } from "../adapter.ts";
import { namesakesIn } from "../file-names.ts";
import { words } from "../name-lists.ts";
import { Remarks } from "../notes.ts";
import { withFrontmatter } from "../origins.ts";
import { blockOf } from "../prompt-files.ts";
import type { SubagentsDeclaration } from "./files.ts";
import { limitKeys, readLimit, toolEntries, writeLimit } from "./limit.ts";
import type { Subagent } from "./mod.ts";

const UNLIMITED = "Cannot limit an agent's tools, so these agents get all of them";
const ONLY_READ_ONLY = "Can only make an agent read-only, so these agents keep tools that they do not list";

/** Gives any adapter the shared `tools`, as settings in the tool's block. A block's own limit comes first. */
export function withSharedTools(
  at: Place,
  declared: SubagentsDeclaration,
  adapter: Adapter<"subagents">,
): Adapter<"subagents"> {
  const { limit = {}, block = at.block, blocks = [block] } = declared;
  const keys = limitKeys(limit);
  const [weakest] = words(blocks);
  const ownLimit = (agent: Subagent): Data =>
    pick(Object.assign({}, ...words(blocks).map((key) => blockOf(agent, key))), keys);
  const settingsFor = (tools: unknown): Data => writeLimit(tools, limit, at.target).settings;
  const toolsIn = (settings: Data): unknown => readLimit(settings, limit, at.target);

  function limited(agent: Subagent, remarks: Remarks): Subagent {
    const { tools, ...unshared } = agent.frontmatter;
    if (tools === undefined) return agent;
    if (toolEntries(tools).includes("*") || nonEmpty(ownLimit(agent))) {
      return withFrontmatter(agent, unshared);
    }
    const { settings, lost } = writeLimit(tools, limit, at.target);
    if (!limit.key) {
      remarks.add("widened", limit.readOnly ? ONLY_READ_ONLY : UNLIMITED, agent.name, "restriction");
    }
    for (const name of lost) {
      remarks.add(
        "narrowed",
        "Cannot give an agent just these tools, so it goes without",
        `${name} (${agent.name})`,
      );
    }
    return withFrontmatter(agent, {
      ...agent.frontmatter,
      [weakest]: { ...blockOf(agent, weakest), ...settings },
    });
  }

  /** The block keeps its limit only where `tools` would not give it back. */
  function sharing(agent: Subagent, tools: unknown): Subagent {
    const { [block]: own, ...others } = agent.frontmatter;
    const isSpent = sameData(settingsFor(tools), pick(asData(own), keys));
    const rest = isSpent ? nonEmpty(omit(asData(own), keys)) : own;
    return { ...agent, frontmatter: { ...others, tools, ...rest ? { [block]: rest } : {} } as never };
  }

  function lifted(agent: Subagent): Subagent {
    const tools = toolsIn(asData(agent.frontmatter[block]));
    if (tools === undefined) return agent;
    // A read-only switch says less than a list, so it stays beside it.
    return limit.key ? sharing(agent, tools) : { ...agent, frontmatter: { ...agent.frontmatter, tools } };
  }

  /** An edit reaches the shared list only through a tool that sees all of that list. */
  function restated(found: Subagent, source: Subagent | undefined): Subagent {
    const { tools, ...unshared } = found.frontmatter;
    if (!source) return found;
    const own = { ...tools === undefined ? {} : settingsFor(tools), ...asData(unshared[block]) };
    const inBlock = nonEmpty(own) ? { ...found, frontmatter: { ...unshared, [block]: own } as never } : found;
    const shared = source.frontmatter.tools;
    if (shared === undefined || nonEmpty(ownLimit(source))) return inBlock;
    const isUnedited = sameData(settingsFor(shared), pick(own, keys));
    const seesAll = limit.key && sameData(toolEntries(toolsIn(settingsFor(shared))), toolEntries(shared));
    if (isUnedited || !seesAll) return sharing(inBlock, shared);
    return found;
  }

  return {
    ...adapter,
    emit(agents, context) {
      const remarks = new Remarks();
      const translated = agents.map((agent) => limited(agent, remarks));
      remarks.tell(context);
      return adapter.emit(translated, context);
    },
    ingest: (context) => adapter.ingest(context)?.map(lifted),
    tracesAll: true,
    trace(read, authored) {
      const sourceOf = namesakesIn(authored);
      return read.map((agent) => restated(agent, sourceOf(agent)));
    },
  };
}
