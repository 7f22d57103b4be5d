import { asData, asStrings, type Data, nonEmpty, pick, unique } from "../base/data.ts";
import { childOf, nameOf } from "../base/paths.ts";
import type { Place, Support } from "../features/adapter.ts";
import { commandFiles } from "../features/commands/files.ts";
import type { Command } from "../features/commands/mod.ts";
import { pascalEvents } from "../features/hooks/events.ts";
import { groupedHooks } from "../features/hooks/hook-file.ts";
import type { ItemAdapter } from "../features/markdown-files.ts";
import { UNEXPANDED, USUAL_TRANSPORTS, type Writing } from "../features/mcp/dialect.ts";
import type { Server } from "../features/mcp/schema.ts";
import { serverMap } from "../features/mcp/server-map.ts";
import { soleTimeout } from "../features/mcp/server.ts";
import { forwarding, referencesIn, splitForwarded } from "../features/mcp/variables.ts";
import { nameTable } from "../features/name-lists.ts";
import { dataCodec, splitPrompt } from "../features/prompt-files.ts";
import { ruleFiles } from "../features/rules/rule-files.ts";
import { skillFolders } from "../features/skills/folders.ts";
import { subagentFiles } from "../features/subagents/files.ts";
import type { Target } from "./target.ts";
import { permissions } from "./permissions/goose.ts";

const CONFIG = ".config/goose/config.yaml";

function recipeFiles(at: Place): ItemAdapter<Command> {
  return commandFiles(at, {
    dir: at.global ? ".config/goose/recipes" : ".goose/recipes",
    suffix: ".yaml",
    codec: dataCodec("yaml", "prompt"),
    fields: ["version", "title"],
    exclusive: true,
    write({ frontmatter, body }, { stem }) {
      const title = frontmatter.title ?? stem;
      return {
        frontmatter: { version: "1.0.0", title, description: title, prompt: body, ...frontmatter },
        body,
      };
    },
    read: (recipe, { source }) =>
      recipe.body ? recipe : splitPrompt(recipe.frontmatter, "instructions", source),
  });
}

const commands: Support<"commands"> = (at) => {
  const recipes = recipeFiles(at);
  if (!at.global) return recipes;
  // A recipe is a slash command only once the user's config lists it, in lowercase and by its absolute path.
  const identify = (entry: unknown): string => String(asData(entry).command);
  return {
    ...recipes,
    claims: [...recipes.claims, {
      kind: "shared",
      path: CONFIG,
      collections: [{ at: ["slash_commands"], kind: "list", identify, protects: () => true }],
    }],
    emit(items, context) {
      const files = recipes.emit(items, context);
      const entries = files.map((file) => ({
        command: nameOf(file.path).slice(0, -".yaml".length).toLowerCase(),
        recipe_path: childOf(at.tree.root, file.path),
      }));
      return files.length === 0 ? [] : [...files, { path: CONFIG, data: { slash_commands: entries } }];
    },
  };
};

const GOOSE_SERVER_TYPES = ["stdio", "streamable_http", "sse"];

/** The same map holds Goose's built-in extensions. */
function isGooseServer({ type, cmd, command, uri, url }: Data): boolean {
  return type ? GOOSE_SERVER_TYPES.includes(String(type)) : Boolean(cmd ?? command ?? uri ?? url);
}

// Goose reads a variable, for a process or for a header, only when `env_keys` names it.
function writeExtension(server: Server, { name, transport, report }: Writing): Data {
  const { forwarded, fixed } = splitForwarded(server.env);
  const isLocal = transport === "stdio";
  if (isLocal && referencesIn([server.command, server.args, fixed]).length > 0) {
    report("dropped", UNEXPANDED);
  }
  const variables = isLocal ? forwarded : referencesIn([server.url, server.headers]).map(({ name }) => name);
  return {
    name,
    type: transport,
    ...isLocal
      ? { ...pick(server, ["command", "args"]), env: forwarded.length > 0 ? nonEmpty(fixed) : server.env }
      : pick(server, ["url", "headers"]),
    env_keys: nonEmpty(unique(variables)),
    enabled: !server.disabled,
    timeout: soleTimeout(server),
  };
}

function readExtension(entry: Server): Server | undefined {
  if (!isGooseServer(entry)) return undefined;
  const forwarded = entry.command ? nonEmpty(asStrings(entry.env_keys)) : undefined;
  const env = forwarded ? { ...forwarding(forwarded), ...entry.env } : entry.env;
  return pick({ ...entry, env }, ["type", "command", "args", "url", "env", "headers", "disabled", "timeout"]);
}

const mcp: Support<"mcp"> = (at) =>
  serverMap(
    at,
    at.global
      ? {
        file: CONFIG,
        keys: ["extensions"],
        collection: { protects: ({ value }) => !isGooseServer(asData(value)) },
        transports: USUAL_TRANSPORTS,
        types: { http: "streamable_http" },
        off: "enabled",
        names: { command: "cmd", env: "envs", url: "uri" },
        mostSeconds: Infinity,
        variables: "${NAME}",
        write: writeExtension,
        read: readExtension,
      }
      : {
        file: ".agents/plugins/rulesync/.mcp.json",
        transports: ["stdio"],
        write: (server) => pick(server, ["command", "args", "env", "cwd"]),
      },
  );

/** These belong to a recipe, and mean nothing in an agent. */
const RECIPE_KEYS = ["version", "title", "prompt", "instructions", "extensions", "parameters", "sub_recipes"];

export const goose: Target = {
  id: "goose",
  name: "Goose",
  alsoIgnored: { ignore: [".gooseignore"], subagents: [".goose/recipes/subagents/"] },
  features: {
    rules: (at) => ruleFiles(at, { root: at.global ? ".config/goose/.goosehints" : ".goosehints" }),
    commands,
    subagents: (at) =>
      subagentFiles(at, {
        dir: at.global ? ".config/goose/agents" : ".goose/agents",
        fields: ["model"],
        sorts: true,
        pinsShared: true,
        takes: (key) => !RECIPE_KEYS.includes(key),
      }),
    skills: (at) => at.global ? undefined : skillFolders(at, { dir: ".goose/skills" }),
    mcp,
    hooks: (at) =>
      groupedHooks(at, {
        path: ".agents/plugins/rulesync/hooks/hooks.json",
        events: pascalEvents(`
          sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure stop
          beforeReadFile afterFileEdit beforeShellExecution afterShellExecution
        `),
        tools: { builtin: nameTable("Bash=shell Write=write Edit=edit") },
        matchAll: "omitted",
        before: "failClosed=on_failure",
        carries: (field, _hook, event) => field !== "failClosed" || event === "preToolUse",
        write: (handler) => ({ ...handler, on_failure: handler.on_failure ? "block" : undefined }),
        read: (handler) => ({ ...handler, on_failure: handler.on_failure && handler.on_failure === "block" }),
      }),
    permissions,
  },
};
