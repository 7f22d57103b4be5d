import { asData, asList, asText, type Data, defined, isData, nonEmpty, omit, pick } from "../../base/data.ts";
import { nameOf } from "../../base/paths.ts";
import { listed } from "../../base/words.ts";
import type { Adapter, Place, Support } from "../../features/adapter.ts";
import { commandFiles } from "../../features/commands/files.ts";
import { kebabCase, nameFiles } from "../../features/file-names.ts";
import { ignoreFile } from "../../features/ignore/families.ts";
import { firstOfEachName } from "../../features/markdown-files.ts";
import { serverMap } from "../../features/mcp/server-map.ts";
import { withType } from "../../features/mcp/server.ts";
import { blockOf, reportLeftOut, splitPrompt, toSource } from "../../features/prompt-files.ts";
import { readData } from "../../features/read-data.ts";
import { readRule, withDistinctNames } from "../../features/rules/ingest.ts";
import type { Rule } from "../../features/rules/mod.ts";
import { ruleFiles } from "../../features/rules/rule-files.ts";
import { NAME_LAST } from "../../features/skills/dialect.ts";
import { skillFolders } from "../../features/skills/folders.ts";
import { SUBAGENT_KEYS } from "../../features/subagents/files.ts";
import type { Subagent } from "../../features/subagents/mod.ts";
import { walk } from "../../host/tree.ts";
import type { Target } from "../target.ts";
import { rooPermissions } from "../permissions/roo.ts";

const MODE_FOLDER = /^rules-([a-zA-Z0-9-]+)$/;

/** The folder that the tool loads while the rule's mode is active. */
function modeFolderOf({ frontmatter }: Rule): string | undefined {
  const name = `rules-${asData(frontmatter.roo).mode ?? ""}`;
  return MODE_FOLDER.test(name) ? `.roo/${name}` : undefined;
}

function rooRules(at: Place): Adapter<"rules"> {
  const files = ruleFiles(at, {
    // An AGENTS.md is read in the workspace only.
    root: at.global ? ".roo/rules/AGENTS.md" : "AGENTS.md",
    personal: ["AGENTS.local.md"],
    folder: ".roo/rules",
    folderOf: modeFolderOf,
  });
  const holds = (path: string): boolean => MODE_FOLDER.test(path.split("/")[0]) && path.endsWith(".md");
  return {
    claims: [...files.claims, { kind: "folder", path: ".roo", holds, borrowed: true, gitignore: false }],
    emit(rules, context) {
      const odd = rules.filter((rule) => asData(rule.frontmatter.roo).mode && !modeFolderOf(rule));
      if (odd.length > 0) {
        const names = listed(odd.map(({ name }) => name));
        context.note(
          "widened",
          `"roo.mode" takes letters, digits and hyphens, so these apply in every mode: ${names}`,
        );
      }
      return files.emit(rules, context);
    },
    ingest(context) {
      const modes = at.global
        ? []
        : at.tree.list(".roo").flatMap(({ name }) => MODE_FOLDER.exec(name)?.[1] ?? []);
      const modeRules = modes.flatMap((mode) =>
        walk(at.tree, `.roo/rules-${mode}`).filter((path) => path.endsWith(".md")).flatMap((path) => {
          const stem = nameOf(path).slice(0, -3);
          const name = stem.endsWith(`-${mode}`) ? stem : `${stem}-${mode}`;
          // Any other tool would apply it in every mode.
          const frontmatter = { targets: [at.id], globs: [], roo: { mode } };
          return readRule(at, context, { path: `.roo/rules-${mode}/${path}`, name }, frontmatter) ?? [];
        })
      );
      return withDistinctNames([...files.ingest(context)!, ...modeRules]);
    },
  };
}

function rooCommands(at: Place): Adapter<"commands"> {
  return commandFiles(at, {
    dir: ".roo/commands",
    nests: true,
    block: "roo",
    fields: ["argument-hint", "mode"],
    exclusive: true,
  });
}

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
function rooModes(at: Place): Adapter<"subagents"> {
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
      const customModes = nameFiles(agents, { stem }, context).map(({ item, stem }) => toMode(item, stem));
      return agents.length === 0 ? [] : [{ path: MODES_FILE, data: { customModes } }];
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

const rooSkills: Support<"skills"> = (at) =>
  skillFolders(at, {
    dir: ".roo/skills",
    block: "roo",
    fields: NAME_LAST,
    folderFollowsName: true,
  });

function rooServers(at: Place): Adapter<"mcp"> | undefined {
  return at.global ? undefined : serverMap(at, {
    file: ".roo/mcp.json",
    types: { http: "streamable-http" },
    off: "disabled",
    takes: ["disabledTools"],
    // It refuses the file for a longer timeout, or for a `url` with no `type`.
    mostSeconds: 3600,
    variables: "${env:NAME}",
    write: withType,
  });
}

/** Zoo Code is a fork that reads Roo's files. Only the extension's name in VS Code's settings differs. */
export function rooFeatures(extension: string): Target["features"] {
  return {
    rules: rooRules,
    commands: rooCommands,
    subagents: (at) => at.global ? undefined : rooModes(at),
    skills: rooSkills,
    mcp: rooServers,
    permissions: (at) => at.global ? undefined : rooPermissions(at, extension),
    ignore: (at) => at.global ? undefined : ignoreFile(at, ".rooignore"),
  };
}
