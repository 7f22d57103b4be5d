import {
  asData,
  commandFiles,
  type Data,
  type Declared,
  defined,
  isData,
  leaveOut,
  lookUp,
  mapValues,
  type Markdown,
  type Named,
  type Notes,
  oneLine,
  parseData,
  parseLineHeader,
  rename,
  renderLineHeader,
  splitPrompt,
  stringifyData,
  type Subagent,
  words,
} from "../kit.ts";

/** A project's command with one of these names is not loaded. */
const PROTECTED = `
  auth auto config connect constitution disconnect hooks jihua login logout mcp mode network permissions plug
  plugin profile provider purge rc relay remote-env restore sessions settings setup share system trust undo
  update workspace zidong`;
const COMMAND_FIELDS = "name usage arguments argument-hint allowed-tools pausable alias aliases hidden";
const QUOTED = /^(["'])(.*)\1$/;

/** Its frontmatter is plain lines, which lose one pair of quotes. */
function lineOf([key, value]: [string, unknown]): string {
  const text = oneLine(Array.isArray(value) ? value.join(", ") : String(value));
  return QUOTED.test(text) && key !== "allowed-tools" ? `${key}: "${text}"` : `${key}: ${text}`.trimEnd();
}

function valueOf(raw: unknown, key: string): unknown {
  const text = oneLine(String(raw));
  if (key === "pausable" || key === "hidden") return text.toLowerCase() === "true";
  return key === "allowed-tools" ? text : text.replace(QUOTED, "$2");
}

export const commands: Declared<"commands"> = {
  dir: "{dir}/commands",
  positions: "from 1",
  fields: COMMAND_FIELDS,
  only: `description ${COMMAND_FIELDS}`,
  stem: (_command, name) => name.toLowerCase(),
  codec: {
    render: ({ frontmatter, body }) =>
      renderLineHeader(Object.entries(defined(frontmatter)).map(lineOf), body),
    parse(text) {
      const { frontmatter, body } = parseLineHeader(text);
      return { frontmatter: mapValues(frontmatter, valueOf), body };
    },
  },
  project: {
    adapter: (at, declared) =>
      commandFiles(at, { ...declared, reserved: { stems: words(PROTECTED), ending: "command" } }),
  },
};

const AGENT_TEXTS = "role_hint base_role loadout model provider reasoning_effort";
const ALIASES = {
  model_hint: "model",
  model_id: "model",
  thinking: "reasoning_effort",
  reasoning: "reasoning_effort",
};
/** It refuses an agent with any other value in these tables. */
const NARROWING: Record<string, Data> = {
  tools: { posture: "read-only" },
  permissions: { allow_shell: false, trust: false, approval_required: true },
};

function takes(key: string, value: unknown): boolean {
  return words(`name description ${AGENT_TEXTS}`).includes(lookUp(ALIASES, key) ?? key)
    ? typeof value === "string"
    : Object.hasOwn(NARROWING, key) && isData(value);
}

function writeAgent(
  { frontmatter, body }: Markdown,
  { item, stem }: Named<Subagent>,
  notes: Notes,
): Markdown {
  const { name, ...settings } = rename(frontmatter, ALIASES);
  const loosening = Object.entries(NARROWING).flatMap(([table, values]) =>
    Object.entries(asData(settings[table])).filter(([key, value]) => values[key] !== value)
      .map(([key]) => `${table}.${key}`)
  );
  const narrowed = leaveOut(
    settings,
    loosening,
    `${item.source} may only narrow what an agent can do`,
    notes,
  );
  return { frontmatter: { id: stem, display_name: name, ...narrowed, instructions: { text: body } }, body };
}

function parseAgent(text: string, file: string): Markdown {
  const { id, display_name, instructions, persona, ...settings } = parseData(text, "toml", file);
  const { body } = splitPrompt(asData(instructions ?? persona), "text", file);
  return { frontmatter: { name: display_name ?? id, ...rename(settings, ALIASES) }, body };
}

export const subagents: Declared<"subagents"> = {
  dir: "{dir}/agents",
  suffix: ".toml",
  stem: (_agent, name) => name.match(/[\w.-]+/g)?.join("-") ?? "agent",
  fields: `${AGENT_TEXTS} tools permissions`,
  limit: { readOnly: { tools: NARROWING.tools } },
  takes,
  write: writeAgent,
  codec: { render: ({ frontmatter }) => stringifyData(frontmatter, "toml"), parse: parseAgent },
};
