import {
  type Adapter,
  asData,
  asList,
  asText,
  blockOf,
  childOf,
  type Data,
  type Declarations,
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
  words,
} from "../kit.ts";

/** How a tool that descends from Roo Code keeps its custom modes. */
interface Modes {
  /** In the declared `dir`. */
  file: string;
  /** What a mode may use by default. */
  groups: string;
  /** A fork's own key. Forks share a file and a block, so a fork's own block may set it too. */
  more: string;
}

const MODE_FIELDS = ["slug", "whenToUse", "customInstructions", "groups"];

/** Roo writes Zoo Code's key too, and ignores it: both targets write the one file. */
const FORK_BLOCK = "zoocode";

function toMode(agent: Subagent, slug: string, block: string, { groups, more }: Modes): Data {
  const own = blockOf(agent, block);
  return defined({
    slug,
    name: agent.frontmatter.name,
    roleDefinition: own.roleDefinition ?? agent.body,
    groups: own.groups ?? words(groups),
    description: agent.frontmatter.description || undefined,
    ...pick(own, ["whenToUse", "customInstructions"]),
    [more]: blockOf(agent, FORK_BLOCK)[more] ?? own[more],
  });
}

function fromMode(at: Place, mode: Data, source: string, block: string, { more }: Modes): Subagent {
  const { frontmatter: settings, body } = splitPrompt(mode, "roleDefinition", source);
  const name = kebabCase(String(mode.slug ?? mode.name), "mode");
  const lifted = at.id === FORK_BLOCK ? pick(settings, [more]) : {};
  const frontmatter = toSource(at, SUBAGENT_KEYS, { block, fields: MODE_FIELDS, exclusive: true }, {
    name,
    ...omit(settings, Object.keys(lifted)),
  });
  if (nonEmpty(lifted)) frontmatter[FORK_BLOCK] = lifted;
  return { name, source, frontmatter, body } as Subagent;
}

/** Each agent is a custom mode in one list. */
export function customModes(
  at: Place,
  { dir, block = at.block }: Declarations["subagents"],
  modes: Modes,
): Adapter<"subagents"> {
  const path = childOf(dir, modes.file);
  const identify = (mode: unknown): string => String(asData(mode).slug);
  const forks = block === "roo" ? [FORK_BLOCK] : [];
  const leftOut = (agent: Subagent): string[] => [
    ...Object.keys(omit(blockOf(agent, block), [...MODE_FIELDS, "roleDefinition", modes.more])),
    ...forks.flatMap((fork) => Object.keys(omit(blockOf(agent, fork), [modes.more]))),
  ];
  const stem = (agent: Subagent, name: string): string =>
    kebabCase(asText(blockOf(agent, block).slug) ?? name, "mode");
  return {
    claims: [{
      kind: "shared",
      path,
      format: "yaml",
      fold: false,
      gitignore: true,
      collections: [{ at: ["customModes"], kind: "list", identify }],
    }],
    fields: MODE_FIELDS,
    emit(agents, context) {
      reportLeftOut(agents, leftOut, context);
      const written = nameFiles(agents, { stem }, context).map(({ item, stem }) =>
        toMode(item, stem, block, modes)
      );
      return agents.length === 0 ? [] : [{ path, data: { customModes: written } }];
    },
    ingest(context) {
      const source = at.tree.label(path);
      const found = asList(readData(at.tree, path, "yaml").customModes).filter(isData);
      return firstOfEachName(
        found.flatMap((mode) => context.attempt(() => fromMode(at, mode, source, block, modes)) ?? []),
        context,
      );
    },
  };
}
