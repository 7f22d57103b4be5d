import {
  type Adapter,
  asData,
  blockOf,
  defined,
  nameFiles,
  omit,
  type Place,
  readData,
  splitPrompt,
  type Subagent,
  SUBAGENT_KEYS,
  toSource,
  valueAt,
} from "../kit.ts";

const AGENTS_AT = ["subagents", "agents"];
const BUILT_IN_AGENT = "general";

export function agentsInSettings(at: Place, path: string): Adapter<"subagents"> {
  return {
    claims: [{
      kind: "shared",
      path,
      collections: [{ at: AGENTS_AT, kind: "map", protects: ({ key }) => key === BUILT_IN_AGENT }],
    }],
    emit(items, context) {
      const named = nameFiles(items, {
        stem: ({ frontmatter }) => frontmatter.name,
        reserved: { stems: [BUILT_IN_AGENT], ending: "subagent" },
      }, context);
      const agents = Object.fromEntries(named.map(({ item, stem }) => [
        stem,
        defined({
          type: "in_process",
          description: item.frontmatter.description,
          instructions: item.body || undefined,
          ...blockOf(item, at.block),
        }),
      ]));
      return items.length === 0 ? [] : [{ path, data: { subagents: { agents } } }];
    },
    ingest(context) {
      const source = at.tree.label(path);
      const agents = asData(valueAt(readData(at.tree, path), AGENTS_AT));
      const items = Object.entries(omit(agents, [BUILT_IN_AGENT])).flatMap(([name, entry]) =>
        context.attempt(() => {
          const { frontmatter: own, body } = splitPrompt(asData(entry), "instructions", source);
          const settings = { ...own, name, type: own.type === "in_process" ? undefined : own.type };
          const frontmatter = toSource(at, SUBAGENT_KEYS, { exclusive: true, fields: ["type"] }, settings);
          return { name: name.replace(/[^\w-]+/g, "-") || "agent", source, frontmatter, body } as Subagent;
        }) ?? []
      );
      return nameFiles(items, {}, context).map(({ item, stem }) => ({ ...item, name: stem }));
    },
  };
}
