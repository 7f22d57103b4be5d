import {
  asData,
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
import { type Config, configFiles } from "./config.ts";

/** The commands or agents that OpenCode's config holds, beside those in files. */
interface InlinePrompts {
  config: Config;
  /** The config's keys for them, OpenCode 2's first, each with the key of an entry's prompt. */
  bodyKeys: Record<string, string>;
  toFrontmatter(settings: Data, name: string): Item["frontmatter"];
}

/** Adds the config's entries to what `files` imports. A file hides an entry of the same name. */
function withInlinePrompts<T extends Item>(
  at: Place,
  files: ItemAdapter<T>,
  inline: InlinePrompts,
): ItemAdapter<T> {
  // The file in the tool's folder is applied last.
  const configs = configFiles(at, { ...inline.config, isInFolder: true });
  const entriesIn = (path: string, { attempt }: IngestContext): T[] => {
    const source = at.tree.label(path);
    const config = attempt(() => readData(at.tree, path));
    const entries = Object.keys(inline.bodyKeys).flatMap((key) =>
      Object.entries(asData(config?.[key])).map(([name, entry]) => ({ key, name, entry }))
    );
    return entries.flatMap(({ key, name, entry }) =>
      attempt(() => {
        if (!isData(entry) || !isPlainPath(name)) {
          throw new RulesyncError(`"${key}.${name}" cannot be imported`, {
            file: source,
            hint: "Make it an object, with a name that a file could have",
          });
        }
        const { frontmatter, body } = splitPrompt(entry, inline.bodyKeys[key], source);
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

export const withInlineCommands = (config: Config): OwnCode<"commands"> => (at, declared) =>
  withInlinePrompts(at, commandFiles(at, declared), {
    config,
    bodyKeys: { commands: "template", command: "template" },
    toFrontmatter: (settings) => toSource(at, COMMAND_KEYS, { fields: words(declared.fields) }, settings),
  });

export const withInlineAgents = (config: Config): OwnCode<"subagents"> => (at, declared) =>
  withInlinePrompts(at, subagentFiles(at, declared), {
    config,
    bodyKeys: { agents: "system", agent: "prompt" },
    toFrontmatter(own, name) {
      const settings = { name: nameOf(name), mode: modeOf(name), ...own };
      return toSource(at, SUBAGENT_KEYS, { fields: words(declared.fields) }, settings);
    },
  });
