// The source tree behind every snapshot. It uses each event, field and permission category.
import { EVENTS, TOOL_EVENTS } from "../../src/features/hooks/events.ts";
import { renderMarkdown } from "../../src/formats/markdown.ts";

const MARKDOWN = {
  "rules/overview.md": [{ root: true, description: "The library" }, "# Library\n\nWe lend books."],
  "rules/mine.md": [{ localRoot: true }, "Call me Reader."],
  "rules/style.md": [{ description: "Style" }, "Write plainly."],
  "rules/loans.md": [{ description: "Loans", globs: ["src/**/*.{ts,tsx}", "*.sql"] }, "Lend for 21 days."],
  "rules/shelves/fiction.md": [{ description: "Fiction", activation: "requested" }, "Shelve by author."],
  "rules/audit.md": [{ activation: "manual" }, "Count every book."],
  "rules/desk.md": [{ globs: ["desk/**/*"], agentsmd: { subprojectPath: "desk" } }, "Greet the visitor."],
  "commands/renew.md": [{ description: "Renew a loan" }, "Renew $ARGUMENTS: $0, $1. See !`date`, @notes.md."],
  "commands/stock/count.md": [{}, "Count the stock."],
  "subagents/archivist.md": [{ name: "archivist", description: "Finds old records" }, "Search the archive."],
  "subagents/annex/porter.md": [{ name: "Night porter" }, "Lock the doors."],
  "skills/catalogue/SKILL.md": [{ name: "catalogue", description: "Catalogue a book" }, "Follow the card."],
  "skills/weed/SKILL.md": [{
    "name": "weeding",
    "description": "Discard worn books",
    "disable-model-invocation": true,
    "user-invocable": false,
    "license": "MIT",
    "compatibility": "Any branch",
    "metadata": { owner: "stacks" },
  }, "Ask first."],
  "checks/fines.md": [{ description: "Fines", severity: "high", tools: ["Read"] }, "Fines are whole cents."],
};

const SERVERS = {
  index: {
    description: "The index",
    type: "stdio",
    command: "index-server",
    args: ["--quiet", "${INDEX_DIR}"],
    env: { LEVEL: "info", INDEX_KEY: "${INDEX_KEY}", REGION: "${BRANCH:-north}" },
    cwd: "tools",
    timeout: 30_000,
    enabledTools: ["find"],
    disabledTools: ["erase"],
    alwaysAllow: ["find"],
    tools: ["find"],
    trust: true,
    kiroAutoApprove: ["find"],
    kiroAutoBlock: ["erase"],
    envVars: ["LANG"],
    experimentalEnvironment: "local",
    poolAllow: ["find"],
    musecodeMode: "optional",
    rovodevEnableInstructions: true,
  },
  isbn: {
    type: "http",
    url: "https://isbn.example.com/mcp",
    headers: { "Authorization": "Bearer ${ISBN_TOKEN}", "X-Branch": "north" },
    networkTimeout: 20_000,
    oauth: { clientId: "library" },
    crushOauth: true,
    crushOauthClientId: "library",
    crushOauthCallbackPort: 4100,
    crushSessionless: true,
  },
  news: { type: "sse", url: "https://news.example.com/sse" },
  live: { type: "ws", url: "wss://live.example.com/mcp" },
  untyped: { httpUrl: "https://maps.example.com/mcp" },
  resting: { command: ["rest-server", "--slow"], disabled: true },
  gone: { command: "gone-server", enabled: false },
};

const EVERY_TOOL = "Bash|Read|Edit|MultiEdit|Write|NotebookEdit|Grep|Glob|WebFetch|WebSearch|Task|Agent";

const HOOKS = {
  ...Object.fromEntries(EVENTS.map((event) => [event, [{
    command: `echo ${event}`,
    ...TOOL_EVENTS.includes(event) && { matcher: "Bash" },
  }]])),
  sessionStart: [{ command: "echo sessionStart" }, { command: "echo resumed", matcher: "resume" }],
  preToolUse: [
    { matcher: EVERY_TOOL, command: "./scripts/guard.sh", timeout: 5 },
    { matcher: "mcp__index__.*", command: "$CLAUDE_PROJECT_DIR/scripts/log.sh", args: ["a b"] },
    {
      matcher: "*",
      command: "echo fields",
      name: "fields",
      description: "Every field",
      enabled: true,
      failClosed: true,
      async: true,
      asyncRewake: true,
      once: true,
      continueOnBlock: true,
      sequential: true,
      statusMessage: "Checking",
      commandWindows: "echo windows",
      env: { MODE: "strict" },
      shell: "bash",
      cacheTtl: 60,
      loop_limit: 2,
      additionalContextLimit: 500,
      metadata: { owner: "desk" },
    },
    { command: "echo conditional", if: "Bash(git *)", commandRegex: "^git " },
    { command: "echo confirmed", confirm: { question: "Run it?" }, source: { source: "acme/hooks" } },
    { command: "./as-typed.sh", asTyped: true, strictJsonOutput: true, preserveRiskLevel: true },
    { command: "echo rewake", rewakeMessage: "Look again", rewakeSummary: "A late result" },
    { command: "echo off", enabled: false },
    { type: "prompt", prompt: "Is this safe?", model: "small" },
    { type: "agent", prompt: "Look into it.", tools: ["Read"], maxTurns: 3 },
    { type: "http", url: "https://hooks.example.com", headers: { "X-Key": "$KEY" }, allowedEnvVars: ["KEY"] },
    { type: "mcp_tool", server: "index", tool: "find", input: { query: "loans" } },
  ],
};

const PERMISSION = {
  "*": { "**/vault/**": "deny" },
  bash: { "*": "ask", "git status": "allow", "npm run *": "allow", "git push *": "ask", "rm -rf *": "deny" },
  read: { "src/**": "allow", ".env": "deny", "**/*.{pem,key}": "deny", "~/.ssh/**": "deny" },
  edit: { "docs/**": "allow", "package.json": "ask", "/etc/**": "deny" },
  write: { "./dist/**": "deny" },
  grep: { "members/**": "deny" },
  glob: "allow",
  notebookedit: "ask",
  webfetch: { "docs.example.com": "allow", "tracker.example.com": "deny" },
  websearch: "deny",
  agent: { archivist: "ask" },
  mcp__index__find: "allow",
  mcp__index__erase: "deny",
  mcp__news: "ask",
};

/** The keys of a block whose value is no text. */
const BLOCK_VALUES = [
  [/^(tools|.*[-_a-z][Tt]ools|globs|paths|groups|skills|mcpServers|models|tags|arguments)$/, ["Read"]],
  [/^(metadata|hooks|permissions?|options|interface|policy|dependencies|toolsSettings)$/, {}],
  [/^(enabled|disabled?|always_?[Aa]pply|readonly|subtask|hidden|(is_)?background|.*-invoca.*)$/, true],
  [/^(temperature|top_p|steps|max_?[A-Za-z]+|timeout.*|priority)$/, 1],
];

/** A source whose block for the tool sets each key that the tool's adapter knows. */
function withBlock(feature, block, keys) {
  const valueOf = (key) => BLOCK_VALUES.find(([pattern]) => pattern.test(key))?.[1] ?? `own-${key}`;
  const settings = Object.fromEntries([...keys, "unlisted"].map((key) => [key, valueOf(key)]));
  const path = feature === "skills" ? "skills/own/SKILL.md" : `${feature}/own.md`;
  return { [path]: [{ description: "Shared", [block]: settings }, "It has a block."] };
}

/** `blocks` gives, for each Markdown feature, the key of the tool's block and the keys that it knows. */
export function sourcesFor(blocks) {
  const own = blocks.map(({ feature, block, keys }) => withBlock(feature, block, keys));
  const markdown = Object.entries(Object.assign({}, MARKDOWN, ...own));
  return {
    ...Object.fromEntries(markdown.map(([path, [header, body]]) => [path, renderMarkdown(header, body)])),
    "skills/catalogue/references/card.md": "Title, author, year.\n",
    ".aiignore": "# Private\nmembers/\n*.key\n!public.key\n/ledger.csv\n",
    "mcp.jsonc": JSON.stringify({ mcpServers: SERVERS }),
    "hooks.jsonc": JSON.stringify({ version: 1, hooks: HOOKS }),
    "permissions.jsonc": JSON.stringify({ permission: PERMISSION }),
  };
}
