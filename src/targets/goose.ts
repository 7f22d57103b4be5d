import {
  asData,
  type Collection,
  type Command,
  commandFiles,
  defineTarget,
  type Markdown,
  type Named,
  nameOf,
  type OwnCode,
  resolve,
  splitPrompt,
  withDir,
} from "./kit.ts";
import { checks } from "./amp/checks.ts";
import { isGooseServer, readExtension, writeExtension } from "./goose/mcp.ts";
import { permissions } from "./goose/permissions.ts";

const CONFIG = "{dir}/config.yaml";
const PLUGIN = ".agents/plugins/rulesync";

function writeRecipe({ frontmatter, body }: Markdown, { stem }: Named<Command>): Markdown {
  const title = frontmatter.title ?? stem;
  return { frontmatter: { version: "1.0.0", title, description: title, prompt: body, ...frontmatter }, body };
}

/** A recipe is a slash command only once the user's config lists it, in lowercase and by its absolute path. */
const listedRecipes: OwnCode<"commands"> = (at, declared) => {
  const recipes = commandFiles(at, declared);
  const path = withDir(CONFIG, at.dir);
  const identify = (entry: unknown): string => String(asData(entry).command);
  const list: Collection = { at: ["slash_commands"], kind: "list", identify, protects: () => true };
  return {
    ...recipes,
    claims: [...recipes.claims, { kind: "shared", path, collections: [list] }],
    emit(items, context) {
      const files = recipes.emit(items, context);
      const entries = files.map((file) => ({
        command: nameOf(file.path).slice(0, -".yaml".length).toLowerCase(),
        recipe_path: resolve(at.tree.root, file.path),
      }));
      return files.length === 0 ? [] : [...files, { path, data: { slash_commands: entries } }];
    },
  };
};

export default defineTarget({
  id: "goose",
  name: "Goose",
  dir: {
    project: ".goose",
    global: ".config/goose",
    windows: "AppData/Roaming/Block/goose/config",
    globalEnv: "GOOSE_PATH_ROOT/config unix:XDG_CONFIG_HOME/goose",
  },
  tools: { bash: "shell", write: "write", edit: "edit" },
  loading: { alsoReads: { rules: "AGENTS.md", skills: ".agents/skills .claude/skills" } },
  alsoIgnored: { ignore: [".gooseignore"], subagents: ["{dir}/recipes/subagents/"] },
  rules: { root: ".goosehints" },
  commands: {
    dir: "{dir}/recipes",
    global: { adapter: listedRecipes },
    suffix: ".yaml",
    data: { format: "yaml", body: "prompt" },
    fields: "version title",
    exclusive: true,
    write: writeRecipe,
    read: (recipe, { source }) =>
      recipe.body ? recipe : splitPrompt(recipe.frontmatter, "instructions", source),
  },
  subagents: {
    dir: "{dir}/agents",
    fields: "model",
    // These belong to a recipe, and mean nothing in an agent.
    drops: "version title prompt instructions extensions parameters sub_recipes",
    sorts: true,
    pinsShared: true,
  },
  skills: { dir: "{dir}/skills" },
  checks: { project: false, file: "{dir}/checks", adapter: checks },
  mcp: {
    project: { file: `${PLUGIN}/.mcp.json`, transports: "stdio", local: "command args env cwd" },
    global: {
      file: CONFIG,
      keys: ["extensions"],
      collection: { protects: ({ value }) => !isGooseServer(asData(value)) },
      transports: "stdio http sse",
      types: { http: "streamable_http", sse: "streamable_http" },
      off: "enabled",
      names: { command: "cmd", env: "envs", url: "uri" },
      mostSeconds: Infinity,
      variables: "${NAME}",
      write: writeExtension,
      read: readExtension,
    },
  },
  hooks: {
    file: `${PLUGIN}/hooks/hooks.json`,
    events: `
      sessionStart sessionEnd beforeSubmitPrompt preToolUse postToolUse postToolUseFailure stop
      beforeReadFile afterFileEdit beforeShellExecution afterShellExecution`,
    matchAll: "omitted",
    failClosed: { key: "on_failure", value: "block" },
    onlyOn: { failClosed: "preToolUse" },
    mcpTool: "{server}__{tool}",
  },
  permissions: { ...permissions, project: false, file: "{dir}/permission.yaml" },
});
