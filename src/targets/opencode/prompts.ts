import {
  asData,
  childOf,
  type Claim,
  COMMAND_KEYS,
  commandFiles,
  type Data,
  firstOfEachName,
  type IngestContext,
  isData,
  isPlainPath,
  type Item,
  type ItemAdapter,
  type Markdown,
  moveFirst,
  nameOf,
  type OwnCode,
  parentOf,
  type Place,
  readData,
  readReferenced,
  RulesyncError,
  splitPrompt,
  SUBAGENT_KEYS,
  subagentFiles,
  toSource,
  words,
} from "../kit.ts";

/** The commands or agents that OpenCode's config holds, beside those in files. */
interface InlinePrompts {
  /** The config's key for them. */
  key: string;
  /** The key of each one's prompt. */
  bodyKey: string;
  toFrontmatter(settings: Data, name: string): Item["frontmatter"];
}

/** Adds the config's entries to what `files` imports. A file hides an entry of the same name. */
function withInlinePrompts<T extends Item>(
  at: Place,
  files: ItemAdapter<T>,
  inline: InlinePrompts,
): ItemAdapter<T> {
  const configs = (at.global ? [at.dir] : [at.dir, ""])
    .flatMap((dir) => ["opencode.jsonc", "opencode.json"].map((name) => childOf(dir, name)));
  const entriesIn = (path: string, { attempt }: IngestContext): T[] => {
    const source = at.tree.label(path);
    const config = attempt(() => readData(at.tree, path));
    return Object.entries(asData(config?.[inline.key])).flatMap(([name, entry]) =>
      attempt(() => {
        if (!isData(entry) || !isPlainPath(name)) {
          throw new RulesyncError(`"${inline.key}.${name}" cannot be imported`, {
            file: source,
            hint: "Make it an object, with a name that a file could have",
          });
        }
        const { frontmatter, body } = splitPrompt(entry, inline.bodyKey, source);
        const reference = /^\{file:([^}]+)\}$/.exec(body)?.[1];
        const text = reference && readReferenced(at.tree, parentOf(path), reference);
        return {
          name,
          source,
          frontmatter: inline.toFrontmatter(frontmatter, name),
          body: text ?? body,
        } as T;
      }) ?? []
    );
  };
  return {
    ...files,
    claims: [...files.claims, ...configs.map((path): Claim => ({ kind: "file", path, importOnly: true }))],
    ingest: (context) =>
      firstOfEachName(
        [...files.ingest(context), ...configs.flatMap((path) => entriesIn(path, context))],
        context,
      ),
  };
}

/** An agent with its `mode` stated. */
export function withMode({ frontmatter, body }: Markdown, fallback: string): Markdown {
  const mode = frontmatter.mode ?? fallback;
  return { frontmatter: moveFirst({ ...frontmatter, mode }, ["description", "mode"]), body };
}

/** An agent with one of these names adjusts a built-in primary agent, and must not demote it. */
export const modeOf = (name: string): string => name === "build" || name === "plan" ? "primary" : "subagent";

export const withInlineCommands: OwnCode<"commands"> = (at, declared) =>
  withInlinePrompts(at, commandFiles(at, declared), {
    key: "command",
    bodyKey: "template",
    toFrontmatter: (settings) => toSource(at, COMMAND_KEYS, { fields: words(declared.fields) }, settings),
  });

export const withInlineAgents: OwnCode<"subagents"> = (at, declared) =>
  withInlinePrompts(at, subagentFiles(at, declared), {
    key: "agent",
    bodyKey: "prompt",
    toFrontmatter(own, name) {
      const settings = { name: nameOf(name), mode: modeOf(name), ...own };
      return toSource(at, SUBAGENT_KEYS, { fields: words(declared.fields) }, settings);
    },
  });
