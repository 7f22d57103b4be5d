import assert from "node:assert/strict";
import { findCredentials } from "../../src/features/mcp/credentials.ts";
import { mcp } from "../../src/features/mcp/mod.ts";
import { generated, ingested } from "../support/memory.ts";
import { project } from "../support/project.ts";
import { random } from "../support/random.ts";

// Put together here, so that no scanner takes this file for a leak.
const SECRET = "q7Zr4" + "Lm9Xw2Tb8Kd5Vn3Hs6";
const url = "https://docs.example/mcp";

function sanitized(mcpServers) {
  const notes = [];
  const safe = mcp.sanitize({ mcpServers }, { note: (_kind, message) => notes.push(message) });
  return { servers: safe.mcpServers, notes: notes.join("\n") };
}

Deno.test("mcp import: a literal credential becomes a variable that the message names", () => {
  for (
    const [server, safe] of [
      [{ env: { API_KEY: SECRET } }, { env: { API_KEY: "${API_KEY}" } }],
      [{ env: { PGPASSWORD: "hunter2" } }, { env: { PGPASSWORD: "${PGPASSWORD}" } }],
      [{ env: { GH: `ghp_${SECRET}` } }, { env: { GH: "${GH}" } }],
      [{ env: { DB: `postgres://me:${SECRET}@db/x` } }, { env: { DB: "${DB}" } }],
      [{ env: { EXTRA: `{"Authorization": "Bearer ${SECRET}"}` } }, { env: { EXTRA: "${EXTRA}" } }],
      [{ headers: { Authorization: `Bearer ${SECRET}` } }, {
        headers: { Authorization: "Bearer ${MY_DOCS_TOKEN}" },
      }],
      [{ headers: { "X-Api-Key": SECRET } }, { headers: { "X-Api-Key": "${MY_DOCS_API_KEY}" } }],
      [{ url: `${url}?a=1&apiKey=${SECRET}&b=2` }, { url: url + "?a=1&apiKey=${MY_DOCS_API_KEY}&b=2" }],
      [{ url: `https://me:${SECRET}@docs.example` }, { url: "https://me:${MY_DOCS_PASSWORD}@docs.example" }],
      [{ args: ["--api-key", SECRET] }, { args: ["--api-key", "${MY_DOCS_API_KEY}"] }],
      [{ args: [`--token=${SECRET}`] }, { args: ["--token=${MY_DOCS_TOKEN}"] }],
      [{ args: ["-e", `SLACK_TOKEN=${SECRET}`] }, { args: ["-e", "SLACK_TOKEN=${SLACK_TOKEN}"] }],
      [{ args: [`Authorization: Bearer ${SECRET}`] }, { args: ["Authorization: Bearer ${MY_DOCS_TOKEN}"] }],
      [{ oauth: { clientSecret: SECRET } }, { oauth: { clientSecret: "${MY_DOCS_CLIENT_SECRET}" } }],
    ]
  ) {
    const { servers, notes } = sanitized({ "my-docs": server });
    assert.deepEqual(servers["my-docs"], safe);
    assert.ok(
      notes.includes(`Set ${/\$\{(\w+)/.exec(JSON.stringify(safe))[1]} `) && !notes.includes(SECRET),
      notes,
    );
    assert.deepEqual(findCredentials({ mcpServers: servers }), []);
  }
});

Deno.test("mcp import: ordinary values stay", () => {
  const server = {
    description: "Needs a token: ask the team",
    command: "docker",
    args: [
      "-e",
      "GITHUB_TOKEN",
      "--token-file",
      "secrets.txt",
      "--sort-key",
      "name",
      "--no-auth",
      "--token",
      "--verbose",
      "git+https://example.com/x@ac256f36309dd01153389eb3828ae08d2ab9d705",
      "acme/token:latest",
      "--key=${KEY}",
      "postgres://me@db:5432/x",
      "Authorization: Bearer ${TOKEN}",
      "Authorization:${AUTH_HEADER}",
    ],
    env: {
      MAX_TOKENS: "4096",
      AUTH: "oauth",
      USE_TOKEN: "true",
      API_KEY: "<your key>",
      A_TOKEN: "${A_TOKEN:-x}",
      B_TOKEN: "",
      C_TOKEN: "$C_TOKEN",
      D_TOKEN: "${input:token}",
      PRIVATE_KEY: "/etc/keys/app.pem",
      PUBLIC_KEY: SECRET,
    },
    env_http_headers: { Authorization: "AUTH_HEADER" },
    enabledTools: ["get_token"],
  };
  assert.deepEqual(sanitized({ server }), { servers: { server }, notes: "" });
});

Deno.test("mcp import: two credentials never share a variable, and each is found with its path", () => {
  const [a, b] = [{ env: { TOKEN: SECRET } }, { env: { TOKEN: `${SECRET}2` } }];
  assert.deepEqual(findCredentials({ mcpServers: { a }, cursor: { mcpServers: { b, gone: null } } }), [
    { server: "a", path: ["mcpServers", "a", "env", "TOKEN"], variable: "TOKEN" },
    { server: "b", path: ["cursor", "mcpServers", "b", "env", "TOKEN"], variable: "B_TOKEN" },
  ]);
});

const seenBy = (id, source) =>
  structuredClone(ingested(id, "mcp", generated(id, "mcp", { "mcp.jsonc": source }).files).source);

/** Imports the files that `wanted` would generate for a tool into `source`. */
function merged(id, source, wanted, edited) {
  const notes = [];
  const expected = seenBy(id, source);
  const merge = {
    source,
    imported: seenBy(id, wanted),
    expected,
    base: edited ? expected : undefined,
    block: id,
  };
  return {
    result: mcp.merge(merge, { note: (_kind, message) => notes.push(message) }),
    notes: notes.join("\n"),
  };
}

Deno.test("mcp import: an edit is carried back without losing what the tool cannot show", () => {
  const server = {
    description: "Mine",
    command: "run",
    args: ["${A:-x}"],
    cwd: "w",
    disabledTools: ["drop"],
  };
  const edit = { ...server, args: ["${A:-x}", "--fast"] };
  assert.deepEqual(
    merged("cursor", { mcpServers: { server } }, { mcpServers: { server: edit } }, true).result,
    { mcpServers: { server: edit } },
  );
  const renamed = (address) => ({ mcpServers: { "my.events": { type: "sse", url: address } } });
  assert.deepEqual(merged("codexcli", renamed(url), renamed(`${url}/2`), true).result, renamed(`${url}/2`));
});

Deno.test("mcp import: a server removed from one tool stays for the others", () => {
  const mcpServers = { a: { command: "a" }, b: { command: "b" } };
  const { result } = merged("cursor", { mcpServers }, { mcpServers: { a: mcpServers.a } }, true);
  assert.deepEqual(result, { mcpServers, cursor: { mcpServers: { b: null } } });
});

Deno.test("mcp import: a conflict with the tool's own block keeps both, once", () => {
  const source = { mcpServers: {}, cursor: { mcpServers: { s: { command: "a" } } } };
  const wanted = { mcpServers: { s: { command: "b" } } };
  const { result, notes } = merged("cursor", source, wanted, false);
  assert.deepEqual(result.cursor.mcpServers, {
    "s": { command: "a" },
    "s-imported": { command: "b", enabled: false },
  });
  assert.match(notes, /"s" differs.*cursor\.mcpServers\.s-imported/);
  assert.deepEqual(merged("cursor", result, wanted, false).result, result);
});

Deno.test("mcp import: for random sources, the tool keeps what it had and nothing authored is lost", () => {
  const tools = [
    "claudecode",
    "cursor",
    "codexcli",
    "opencode",
    "copilot",
    "kiro",
    "roo",
    "vibe",
    "pool",
    "zed",
    "crush",
  ];
  for (let seed = 0; seed < 200; seed++) {
    const { pick, chance, list } = random(seed);
    const maybe = (fields) => chance(0.3) ? fields : {};
    const server = () => ({
      ...chance()
        ? {
          command: pick(["a", "b"]),
          ...maybe({ args: [pick(["x", "y"])] }),
          ...maybe({ env: { K: pick(["1", "${K}"]) } }),
        }
        : {
          type: "http",
          url: pick([url, `${url}/2`]),
          ...maybe({ headers: { Authorization: "Bearer ${T}" } }),
        },
      ...maybe({ description: "Mine" }),
      ...maybe({ timeout: pick([30000, 60000]) }),
      ...maybe({ disabledTools: [pick(["p", "q"])] }),
    });
    const document = () => ({
      mcpServers: Object.fromEntries([["a", server()], ...list(3, () => [pick(["b", "c", "d"]), server()])]),
    });
    const [id, source, wanted, edited] = [pick(tools), document(), document(), chance()];
    const before = structuredClone(source);
    const { result, notes } = merged(id, source, wanted, edited);
    const why = `seed ${seed}, ${id}`;

    assert.deepEqual(source, before, why);
    const seen = seenBy(id, result).mcpServers;
    for (const [name, had] of Object.entries(seenBy(id, wanted).mcpServers)) {
      assert.deepEqual(seen[name], had, why);
    }
    for (const [name, authored] of Object.entries(source.mcpServers)) {
      if (edited) assert.equal(result.mcpServers[name].description, authored.description, why);
      else assert.deepEqual(result.mcpServers[name], authored, why);
    }
    for (const name of Object.keys(result[id]?.mcpServers ?? {})) assert.ok(notes.includes(`"${name}"`), why);
    assert.deepEqual(merged(id, result, wanted, edited).result, result, why);
    assert.deepEqual(merged(id, source, source, edited), { result: source, notes: "" }, why);
  }
});

Deno.test("mcp import: tools merge into one source, with the same server kept once", () => {
  const here = project({
    ".mcp.json": {
      mcpServers: {
        db: { command: "db", args: ["-v"], env: { DB_TOKEN: SECRET } },
        docs: { type: "http", url },
      },
    },
    ".opencode/opencode.jsonc": {
      mcp: {
        db: { type: "local", command: ["db", "-v"], environment: { DB_TOKEN: "{env:DB_TOKEN}" } },
        docs: { type: "remote", url: `${url}/2` },
      },
    },
  });
  const first = here.ok("import", "-t", "claudecode", "-f", "mcp").output;
  assert.ok(first.includes("Set DB_TOKEN") && !first.includes(SECRET));
  assert.match(here.ok("import", "-t", "opencode", "-f", "mcp").output, /"docs" differs/);
  const { mcpServers, opencode } = here.json(".rulesync/mcp.jsonc");
  assert.deepEqual(mcpServers, {
    db: { command: "db", args: ["-v"], env: { DB_TOKEN: "${DB_TOKEN}" } },
    docs: { type: "http", url },
  });
  assert.deepEqual(opencode, { mcpServers: { docs: { type: "http", url: `${url}/2` } } });
});

Deno.test("mcp: comments and the user's own servers survive, and ours are retracted", () => {
  const own = {
    ".codex/config.toml": '# mine\n[mcp_servers.own]\ncommand = "own"\n',
    ".vibe/config.toml": '# mine\n[[mcp_servers]]\nname = "own"\ncommand = "own"\n',
    ".zed/settings.json": '// mine\n{ "context_servers": { "own": { "command": "own" } } }\n',
  };
  const here = project(own);
  for (const name of ["first", "second"]) {
    here.write({ ".rulesync/mcp.jsonc": { mcpServers: { [name]: { command: "run" } } } });
    here.ok("generate", "-t", "codexcli,vibe,zed", "-f", "mcp");
  }
  for (const path of Object.keys(own)) {
    assert.match(here.read(path), /mine[^]*"own"[^]*second/);
    assert.doesNotMatch(here.read(path), /first/);
  }
});

Deno.test("mcp: what a tool writes into our server survives a change of the source", () => {
  const source = (command) => ({ ".rulesync/mcp.jsonc": { mcpServers: { s: { command } } } });
  const added = {
    ".codex/config.toml": '\n[mcp_servers.s.tools.read]\napproval_mode = "approve"\n',
    ".vibe/config.toml": 'disabled_tools = ["drop"]\n',
  };
  const here = project(source("first"));
  here.ok("generate", "-t", "codexcli,vibe", "-f", "mcp");
  for (const [path, text] of Object.entries(added)) here.write({ [path]: here.read(path) + text });
  here.write(source("second")).ok("generate", "-t", "codexcli,vibe", "-f", "mcp");
  assert.match(here.read(".codex/config.toml"), /"second"[^]*approval_mode/);
  assert.match(here.read(".vibe/config.toml"), /"second"[^]*"drop"/);
  here.ok("generate", "-t", "codexcli,vibe", "-f", "mcp", "--check");
});

Deno.test("mcp: OpenCode hides a server's other tools before it shows the enabled ones", () => {
  const only = { command: "run", enabledTools: ["read"] };
  const here = project({
    ".rulesync/mcp.jsonc": { mcpServers: { db: only, git: only, git_hub: { command: "run" } } },
    "opencode.jsonc": { tools: { db_read: true, bash: false } },
  });
  assert.match(
    here.ok("generate", "-t", "opencode", "-f", "mcp", "--delete").output,
    /git from those of git_hub/,
  );
  assert.deepEqual(Object.entries(here.json("opencode.jsonc").tools), [["bash", false], ["db_*", false], [
    "db_read",
    true,
  ], ["git_read", true]]);
});

Deno.test("mcp: OpenCode's switches spell a server as the names of its tools do", () => {
  const mcpServers = { "My docs.v2": { type: "stdio", command: "run", disabledTools: ["drop"] } };
  const here = project({ ".rulesync/mcp.jsonc": { mcpServers } });
  here.ok("generate", "-t", "opencode", "-f", "mcp");
  assert.deepEqual(here.json("opencode.jsonc").tools, { My_docs_v2_drop: false });
  const other = project({ "opencode.jsonc": here.read("opencode.jsonc") });
  other.ok("import", "-t", "opencode", "-f", "mcp");
  assert.deepEqual(other.json(".rulesync/mcp.jsonc").mcpServers, mcpServers);
});

Deno.test("mcp import: only Antigravity's own timeout key counts in seconds", () => {
  const mcpServers = { own: { command: "a", timeoutSeconds: 30 }, plain: { command: "b", timeout: 30000 } };
  const { source } = ingested("antigravity-cli", "mcp", { ".agents/mcp_config.json": { mcpServers } });
  assert.deepEqual(Object.values(source.mcpServers).map(({ timeout }) => timeout), [30000, 30000]);
});

Deno.test("mcp: ZCode and Muse Code get no empty env", () => {
  const sources = { "mcp.jsonc": { mcpServers: { db: { command: "run", env: {} } } } };
  for (const id of ["zcode", "musecode"]) {
    const written = JSON.stringify(generated(id, "mcp", sources, { global: true }).files);
    assert.match(written, /run/);
    assert.doesNotMatch(written, /env/);
  }
});
