import {
  type Artifact,
  asText,
  blockOf,
  type Command,
  COMMAND_KEYS,
  type Data,
  type EmitContext,
  type Item,
  type ItemAdapter,
  kebabCase,
  markdownFiles,
  parseData,
  pick,
  type Place,
  reportLeftOut,
  splitPrompt,
  stringifyData,
  type Subagent,
  SUBAGENT_KEYS,
  type Support,
} from "../kit.ts";
import { hermesPlugin } from "./plugin.ts";

const PROGRAM =
  `"""Offers the prompts that Rulesync stores as JSON as slash commands. Generated: do not edit."""

import json
from pathlib import Path

PLUGIN = Path(__file__).absolute().parent
SPECS = PLUGIN.parent.parent / "rulesync" / PLUGIN.name.split("-", 1)[1]


def task_for(spec, typed):
    prompt = spec["prompt"]
    if "hermes" in spec:
        # A subagent's prompt says who it is, and the user says what to do.
        return {"goal": typed or spec["description"], "context": prompt}
    if "$ARGUMENTS" in prompt:
        return {"goal": prompt.replace("$ARGUMENTS", typed)}
    return {"goal": "\\n\\n".join(part for part in (prompt, typed) if part)}


def handler_for(ctx, spec):
    def handle(raw_args=""):
        return ctx.dispatch_tool("delegate_task", task_for(spec, (raw_args or "").strip()))

    return handle


def register(ctx):
    for path in sorted(SPECS.glob("*.json")):
        spec = json.loads(path.read_text(encoding="utf-8"))
        name = spec["hermes"]["command"] if "hermes" in spec else spec["slug"]
        ctx.register_command(name, handler=handler_for(ctx, spec), description=spec["description"])
`;

interface Specs<T extends Item> {
  feature: "commands" | "subagents";
  /** The keys that a source takes from a spec. */
  shared: readonly string[];
  slug(name: string): string;
  /** Slugs that something else holds. */
  reserved?(context: EmitContext): string[];
  spec(item: T, slug: string): Data;
}

/** Hermes has no files for commands or subagents: a plugin registers one JSON spec for each. */
function promptPlugin<T extends Item>(
  at: Place,
  specs: Specs<T>,
): Omit<ItemAdapter<T>, "emit"> & { emit(items: T[], context: EmitContext): Artifact[] } {
  const { feature, shared } = specs;
  const plugin = hermesPlugin(at, {
    name: `rulesync-${feature}`,
    description: `Adds a slash command for each of your Rulesync ${feature}.`,
    program: PROGRAM,
    marked: feature === "commands",
  });
  const files = (reserved: string[]): ItemAdapter<T> =>
    markdownFiles<T>(at, {
      dir: `${at.dir}/rulesync/${feature}`,
      suffix: ".json",
      joinsFolders: feature === "commands" && at.settings.flattenedCommandNaming === "path",
      stem: (_item, name) => specs.slug(name),
      reserved: { stems: reserved, ending: "command" },
      render: ({ item, stem }) => stringifyData({ slug: stem, ...specs.spec(item, stem) }, "json"),
      parse({ text, source }) {
        const { frontmatter, body } = splitPrompt(parseData(text, "json", source), "prompt", source);
        return { frontmatter: { ...pick(frontmatter, shared), targets: ["*"] }, body };
      },
    });
  const { claims, ingest } = files([]);
  return {
    claims: [...claims, ...plugin.claims],
    ingest,
    emit(items, context) {
      if (items.length === 0) return [];
      reportLeftOut(items, (item) => Object.keys(blockOf(item, at.block)), context);
      return [...files(specs.reserved?.(context) ?? []).emit(items, context), ...plugin.artifacts()];
    },
  };
}

/** The name as Hermes spells a slash command. */
function slashName(name: string): string {
  return kebabCase(name.replace(/[^\w -]/g, ""), "command");
}

export const commands: Support<"commands"> = (at) =>
  promptPlugin<Command>(at, {
    feature: "commands",
    shared: COMMAND_KEYS,
    slug: slashName,
    // Every skill is a slash command too.
    reserved: (context) =>
      (context.sibling("skills")?.input ?? []).map(({ name, frontmatter }) =>
        slashName(asText(frontmatter.name) ?? name)
      ),
    spec: ({ frontmatter, body }, slug) => ({
      description: frontmatter.description ?? `${slug} command`,
      prompt: body,
    }),
  });

export const subagents: Support<"subagents"> = (at) =>
  promptPlugin<Subagent>(at, {
    feature: "subagents",
    shared: SUBAGENT_KEYS,
    slug: (name) => name.replace(/[^\w-]/g, "_"),
    spec: ({ frontmatter: { name, description }, body }, slug) => ({
      name,
      description: description ?? `${name} subagent`,
      prompt: body,
      hermes: { command: `rulesync_subagent_${slug}`, dispatch: "delegate_task" },
    }),
  });
