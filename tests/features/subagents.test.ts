import assert from "node:assert/strict";
import { parseData } from "../../src/formats/data.ts";
import { generated, ingested } from "../support/memory.ts";
import { assertFile, AWKWARD, byName, markdown, SAME } from "../support/prompts.ts";
import { random } from "../support/random.ts";

const agent = (frontmatter, body) => ({
  "subagents/scout.md": markdown({ name: "scout", description: "Looks", ...frontmatter }, body),
});
const USUAL = "---\nname: scout\ndescription: Looks\n---\nBody\n";
const withMode = (mode) => `---\ndescription: Looks\nmode: ${mode}\nname: scout\n---\nBody\n`;
const KIRO = '{\n  "name": "scout",\n  "description": "Looks",\n  "prompt": "Body"\n}\n';
const MODES = "customModes:\n  - slug: scout\n    name: scout\n    roleDefinition: Body\n    groups:\n" +
  "      - read\n      - edit\n      - command\n      - mcp\n    description: Looks\n";
const HERMES = '{\n  "slug": "scout",\n  "name": "scout",\n  "description": "Looks",\n  "prompt": "Body",\n' +
  '  "hermes": {\n    "command": "rulesync_subagent_scout",\n    "dispatch": "delegate_task"\n  }\n}\n';

// The tool, its file's text, its path in a project, and its path in the home folder.
const FILES = [
  ["agentsmd", USUAL, ".agents/agents/scout.md"],
  ["antigravity-cli", USUAL, ".agents/agents/scout.md", ".gemini/config/agents/scout.md"],
  ["antigravity-ide", USUAL, ".agents/agents/scout.md", ".gemini/config/agents/scout.md"],
  ["antigravity-plugin", USUAL, "agents/scout.md"],
  ["augmentcode", USUAL, ".augment/agents/scout.md", SAME],
  ["claudecode", USUAL, ".claude/agents/scout.md", SAME],
  ["claudecode-legacy", USUAL, ".claude/agents/scout.md", SAME],
  ["claudecode-plugin", USUAL, "agents/scout.md"],
  ["bob", MODES.replace("command", "execute"), ".bob/custom_modes.yaml", ".bob/settings/custom_modes.yaml"],
  ["codebuddy", USUAL, ".codebuddy/agents/scout.md", SAME],
  ["musecode", USUAL, ".agents/agents/scout.md", ".config/muse/agents/scout.md"],
  ["cline", USUAL, ".cline/agents/scout.yaml", SAME],
  [
    "codexcli",
    'name = "scout"\ndescription = "Looks"\ndeveloper_instructions = "Body"\n',
    ".codex/agents/scout.toml",
    SAME,
  ],
  ["commandcode", USUAL, ".commandcode/agents/scout.md", SAME],
  ["copilot", USUAL, ".github/agents/scout.agent.md", ".copilot/agents/scout.agent.md"],
  [
    "copilotcli",
    "---\ndescription: Looks\nname: scout\n---\nBody\n",
    ".github/agents/scout.agent.md",
    ".copilot/agents/scout.agent.md",
  ],
  ["cortexcode", USUAL, ".cortex/agents/scout.md", ".snowflake/cortex/agents/scout.md"],
  ["cursor", USUAL, ".cursor/agents/scout.md", SAME],
  ["deepagents", USUAL, ".deepagents/agents/scout/AGENTS.md", ".deepagents/agent/agents/scout/AGENTS.md"],
  ["devin", USUAL, ".devin/agents/scout/AGENT.md", ".config/devin/agents/scout/AGENT.md"],
  ["factorydroid", USUAL, ".factory/droids/scout.md", SAME],
  ["goose", USUAL, ".goose/agents/scout.md", ".config/goose/agents/scout.md"],
  ["grokcli", USUAL, ".grok/agents/scout.md", SAME],
  ["hermesagent", HERMES, ".hermes/rulesync/subagents/scout.json", SAME],
  ["junie", USUAL, ".junie/agents/scout.md", SAME],
  ["kilo", withMode("all"), ".kilo/agents/scout.md", ".config/kilo/agents/scout.md"],
  ["kimi-code", USUAL, ".kimi-code/agents/scout.md", SAME],
  ["kiro", KIRO, ".kiro/agents/scout.json"],
  ["kiro-cli", KIRO, ".kiro/agents/scout.json", SAME],
  ["kiro-ide", USUAL, ".kiro/agents/scout.md", SAME],
  ["opencode", withMode("subagent"), ".opencode/agents/scout.md", ".config/opencode/agents/scout.md"],
  [
    "pool",
    "subagents:\n  agents:\n    scout:\n      type: in_process\n      description: Looks\n      instructions: Body\n",
    ".poolside/settings.yaml",
    ".config/poolside/settings.yaml",
  ],
  ["qwencode", USUAL, ".qwen/agents/scout.md", SAME],
  [
    "reasonix",
    "---\nname: scout\ndescription: Looks\ninvocation: manual\nrunAs: subagent\n---\nBody\n",
    ".reasonix/skills/scout/SKILL.md",
    SAME,
  ],
  ["roo", MODES, ".roomodes"],
  ["rovodev", USUAL, ".rovodev/subagents/scout.md", SAME],
  ["tabnine", USUAL, ".tabnine/agent/agents/scout.md", SAME],
  ["takt", "Body\n", ".takt/facets/personas/scout.md", SAME],
  [
    "vibe",
    'agent_type = "subagent"\ndisplay_name = "scout"\ndescription = "Looks"\nsystem_prompt_id = "scout"\n',
    ".vibe/agents/scout.toml",
    SAME,
  ],
  ["zcode", USUAL, ".zcode/agents/scout.md", SAME],
  ["zoocode", MODES, ".roomodes"],
];

for (const row of FILES) {
  const [id] = row;
  Deno.test(`subagents: ${id} gets its own format, and reads it back`, () =>
    assertFile("subagents", agent(), row, (files, global) => {
      const { scout } = byName(ingested(id, "subagents", files, { global }));
      assert.deepEqual(scout && [scout.name, scout.body], id === "agentsmd" ? undefined : ["scout", "Body"]);
    }));
}

Deno.test("subagents: an agent with no name is called after its file, and documentation is no agent", () => {
  const names = ["plain.md", "README.md", "team/notes.md"];
  const sources = {
    ...Object.fromEntries(names.map((name) => [`subagents/${name}`, "Body"])),
    "subagents/team/lead.md": markdown({ description: "Leads" }),
  };
  const { files } = generated("claudecode", "subagents", sources);
  assert.deepEqual(files, {
    ".claude/agents/plain.md": "---\nname: plain\ndescription: plain subagent\n---\nBody\n",
    ".claude/agents/team/lead.md": "---\nname: lead\ndescription: Leads\n---\nBody\n",
  });
  assert.ok(generated("cursor", "subagents", sources).files[".cursor/agents/lead.md"]);
  const native = Object.entries({
    ...files,
    ".claude/agents/README.md": "Body",
    ".claude/agents/team/notes.md": "Body",
  });
  assert.deepEqual(byName(ingested("claudecode", "subagents", Object.fromEntries(native))), {
    plain: { targets: ["*"], name: "plain", description: "plain subagent", body: "Body" },
    "team/lead": { targets: ["*"], name: "lead", description: "Leads", body: "Body" },
  });
});

Deno.test("subagents: a tool that needs a description or a kebab-case name gets one", () => {
  const sources = { "subagents/a.md": markdown({ name: "Code Scout" }) };
  assert.match(
    generated("junie", "subagents", sources).files[".junie/agents/a.md"],
    /^description: Code Scout subagent$/m,
  );
  const { files } = generated("kimi-code", "subagents", sources, {
    global: true,
    env: { KIMI_CODE_HOME: "/kimi" },
  });
  assert.deepEqual(files, {
    "/kimi/agents/a.md": "---\nname: code-scout\ndescription: code-scout subagent\n---\nBody\n",
  });
});

Deno.test("subagents: Codex's prompt stands before the agent's tables", () => {
  const { files } = generated(
    "codexcli",
    "subagents",
    agent({ codexcli: { mcp_servers: { docs: { command: "x" } } } }, "One\nTwo"),
  );
  assert.equal(
    files[".codex/agents/scout.toml"],
    `name = "scout"\ndescription = "Looks"\ndeveloper_instructions = '''\nOne\nTwo\n'''\n\n[mcp_servers.docs]\ncommand = "x"\n`,
  );
});

Deno.test("subagents: awkward text survives each data format", () => {
  for (let seed = 0; seed < 40; seed++) {
    const { list, pick } = random(seed);
    const body = `a${list(10, () => pick([...AWKWARD, "\x1b", '\ndeveloper_instructions = ""'])).join("")}z`;
    for (const id of ["codexcli", "vibe", "kiro", "roo", "pool", "hermesagent"]) {
      const { files } = generated(id, "subagents", agent({ description: body }, body));
      const { scout } = byName(ingested(id, "subagents", files));
      assert.deepEqual([scout.description, scout.body], [body, body], `${id}, seed ${seed}`);
    }
  }
});

Deno.test("subagents: a limit on tools or servers is never left out", () => {
  assert.match(
    generated("copilot", "subagents", agent({ copilot: { tools: [] } }))
      .files[".github/agents/scout.agent.md"],
    /^tools: \[\]$/m,
  );
  for (const id of ["roo", "zoocode"]) {
    const { files } = generated(id, "subagents", agent({ zoocode: { allowedMcpServers: ["docs"] } }));
    assert.deepEqual(parseData(files[".roomodes"], "yaml", "").customModes[0].allowedMcpServers, ["docs"]);
    assert.deepEqual(byName(ingested(id, "subagents", files)).scout[id].allowedMcpServers, ["docs"]);
  }
});

Deno.test("subagents: settings that a tool cannot take are named or refused", () => {
  const { files, notes } = generated(
    "claudecode-plugin",
    "subagents",
    agent({ claudecode: { hooks: {}, isolation: "worktree", name: "other" } }),
  );
  assert.equal(
    files["agents/scout.md"],
    "---\nname: scout\ndescription: Looks\nisolation: worktree\n---\nBody\n",
  );
  assert.match(notes[0], /No place for hooks, claudecode\.name/);
  assert.match(generated("claudecode", "subagents", agent({ name: "a:b" })).notes[0], /":" in its name/);
  assert.match(
    generated("commandcode", "subagents", agent({ name: "Review" })).notes[0],
    /its own "review" agent/,
  );
  assert.throws(
    () => generated("kilo", "subagents", agent({ kilo: { steps: [{}] } })),
    /scout\.md:2:\d+: "kilo.steps" must be/,
  );
});

Deno.test("subagents: every writer of Antigravity's folder merges the same blocks", () => {
  const sources = agent({
    "antigravity-ide": { model: "pro", tools: ["a"] },
    "antigravity-cli": { model: "flash" },
  });
  for (const id of ["agentsmd", "antigravity-ide", "antigravity-cli"]) {
    assert.deepEqual(generated(id, "subagents", sources).files, {
      ".agents/agents/scout.md":
        "---\nname: scout\ndescription: Looks\ntools:\n  - a\nmodel: flash\n---\nBody\n",
    });
  }
});

Deno.test("subagents: a skill or a built-in keeps its name, and the agent is not lost", () => {
  const { files } = generated("reasonix", "subagents", { ...agent(), "skills/scout/SKILL.md": USUAL });
  assert.match(files[".reasonix/skills/scout-subagent/SKILL.md"], /^name: scout-subagent$/m);
  const both = { ...files, ".reasonix/skills/scout/SKILL.md": USUAL };
  assert.deepEqual(Object.keys(byName(ingested("reasonix", "subagents", both))), ["scout-subagent"]);
  assert.match(
    generated("pool", "subagents", agent({ name: "general" })).files[".poolside/settings.yaml"],
    /general-subagent:/,
  );
});

Deno.test("subagents: OpenCode's are read from both folders and from each config", () => {
  const found = byName(ingested("opencode", "subagents", {
    ".opencode/agent/a.md": markdown({ mode: "all" }),
    ".opencode/opencode.jsonc": {
      agent: {
        b: { prompt: "{file:./b.txt}" },
        build: { model: "m" },
        c: { prompt: "{file:/home/user/key}" },
      },
    },
    ".opencode/b.txt": "From a file\n",
    "/home/user/key": "Private",
  }));
  assert.deepEqual(found, {
    a: { targets: ["*"], name: "a", opencode: { mode: "all" }, body: "Body" },
    b: { targets: ["*"], name: "b", opencode: { mode: "subagent" }, body: "From a file" },
    build: { targets: ["*"], name: "build", opencode: { mode: "primary", model: "m" }, body: "" },
    c: { targets: ["*"], name: "c", opencode: { mode: "subagent" }, body: "{file:/home/user/key}" },
  });
});

Deno.test("subagents: Kiro's prompt files become the body, and its default agent's permissions are not imported twice", () => {
  const files = {
    ".kiro/agents/a.json": { promptFile: "./a.prompt.md", model: "m" },
    ".kiro/agents/b.json": { name: "b", prompt: "file://a.prompt.md" },
    ".kiro/agents/a.prompt.md": "From a file\n",
    ".kiro/agents/default.json": { allowedTools: ["web_fetch"] },
  };
  assert.deepEqual(byName(ingested("kiro-cli", "subagents", files)), {
    a: { targets: ["kiro-cli"], name: "a", kiro: { model: "m" }, body: "From a file" },
    b: { targets: ["kiro-cli"], name: "b", body: "From a file" },
  });
  assert.equal(ingested("kiro-ide", "subagents", files).source, undefined);
  const [artifact] = generated("kiro", "subagents", { "subagents/default.md": "Body" }).artifacts;
  assert.equal(artifact.data.prompt, "Body");
});

Deno.test("subagents: import keeps what a tool assumes and what it does not document", () => {
  const { a } = byName(ingested("vibe", "subagents", { ".vibe/agents/a.toml": 'system_prompt_id = "cli"' }));
  assert.deepEqual(a.vibe, { agent_type: "agent", system_prompt_id: "cli" });
  const { b } = byName(
    ingested("deepagents", "subagents", {
      ".deepagents/agents/b/AGENTS.md": "---\nsince: 2026-04-21\n---\nB",
    }),
  );
  assert.deepEqual(b.deepagents, { since: "2026-04-21" });
  const shared = { ".agents/notes.md": "Notes", ".agents/c.md": markdown({ description: "d" }) };
  assert.deepEqual(Object.keys(byName(ingested("junie", "subagents", shared))), ["c"]);
});

Deno.test("subagents: two Vibe agents whose names spell one prompt id each keep their prompt", () => {
  const { files } = generated("vibe", "subagents", {
    "subagents/a.b.md": "Dotted",
    "subagents/a_b.md": "Plain",
  });
  const promptOf = (name) =>
    files[`.vibe/prompts/${/system_prompt_id = "(.*)"/.exec(files[`.vibe/agents/${name}.toml`])[1]}.md`];
  assert.deepEqual([promptOf("a.b"), promptOf("a_b")], ["Dotted\n", "Plain\n"]);
});
