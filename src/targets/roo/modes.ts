import {
  type Adapter,
  asData,
  asList,
  asText,
  blockOf,
  type Data,
  defined,
  firstOfEachName,
  isData,
  kebabCase,
  nameFiles,
  nonEmpty,
  omit,
  pick,
  type Place,
  readData,
  reportLeftOut,
  splitPrompt,
  type Subagent,
  SUBAGENT_KEYS,
  toSource,
} from "../kit.ts";

const MODES_FILE = ".roomodes";
const ALL_GROUPS = ["read", "edit", "command", "mcp"];
const MODE_FIELDS = ["slug", "whenToUse", "customInstructions", "groups"];

/** Zoo Code's addition. It is written for Roo too, which ignores it: both targets write the one file. */
const SERVERS = "allowedMcpServers";

function toMode(agent: Subagent, slug: string): Data {
  const own = blockOf(agent, "roo");
  return defined({
    slug,
    name: agent.frontmatter.name,
    roleDefinition: own.roleDefinition ?? agent.body,
    groups: own.groups ?? ALL_GROUPS,
    description: agent.frontmatter.description || undefined,
    ...pick(own, ["whenToUse", "customInstructions"]),
    [SERVERS]: blockOf(agent, "zoocode")[SERVERS] ?? own[SERVERS],
  });
}

function fromMode(at: Place, mode: Data, source: string): Subagent {
  const { frontmatter: settings, body } = splitPrompt(mode, "roleDefinition", source);
  const name = kebabCase(String(mode.slug ?? mode.name), "mode");
  const lifted = at.id === "zoocode" ? pick(settings, [SERVERS]) : {};
  const frontmatter = toSource(at, SUBAGENT_KEYS, { block: "roo", fields: MODE_FIELDS, exclusive: true }, {
    name,
    ...omit(settings, Object.keys(lifted)),
  });
  if (nonEmpty(lifted)) frontmatter.zoocode = lifted;
  return { name, source, frontmatter, body } as Subagent;
}

/** Each agent is a custom mode in one list. */
export function customModes(at: Place): Adapter<"subagents"> {
  const identify = (mode: unknown): string => String(asData(mode).slug);
  return {
    claims: [{
      kind: "shared",
      path: MODES_FILE,
      format: "yaml",
      fold: false,
      gitignore: true,
      collections: [{ at: ["customModes"], kind: "list", identify }],
    }],
    fields: MODE_FIELDS,
    emit(agents, context) {
      reportLeftOut(agents, (agent) => [
        ...Object.keys(omit(blockOf(agent, "roo"), [...MODE_FIELDS, "roleDefinition", SERVERS])),
        ...Object.keys(omit(blockOf(agent, "zoocode"), [SERVERS])),
      ], context);
      const stem = (agent: Subagent, name: string): string =>
        kebabCase(asText(blockOf(agent, "roo").slug) ?? name, "mode");
      const modes = nameFiles(agents, { stem }, context).map(({ item, stem }) => toMode(item, stem));
      return agents.length === 0 ? [] : [{ path: MODES_FILE, data: { customModes: modes } }];
    },
    ingest(context) {
      const source = at.tree.label(MODES_FILE);
      const modes = asList(readData(at.tree, MODES_FILE, "yaml").customModes).filter(
        isData,
      );
      return firstOfEachName(
        modes.flatMap((mode) => context.attempt(() => fromMode(at, mode, source)) ?? []),
        context,
      );
    },
  };
}
