import {
  asData,
  commandLine,
  type Data,
  type Declared,
  defined,
  nonEmpty,
  referencesIn,
  type Server,
  splitForwarded,
  UNEXPANDED,
  words,
  type Writing,
} from "../kit.ts";

// A local server is one line for Bash, with no `env` beside it.

/** One word of the line, in which only a reference to a variable is expanded. */
function shellWord(text: string): string {
  const parts = text.split(/(\$\{[A-Za-z_]\w*(?::-[\w./:-]*)?\})/);
  const spelled = parts.map((part, index) => index % 2 === 1 ? `"${part}"` : part && commandLine([part]));
  return spelled.join("") || "''";
}

function lineOf({ command, args = [], env = {} }: Server): string {
  const isScript = command === "bash" && args.length === 2 && args[0] === "-c";
  const assignments = Object.entries(splitForwarded(env).fixed).filter(([name]) =>
    /^[A-Za-z_]\w*$/.test(name)
  )
    .map(([name, value]) => `${name}=${shellWord(value)}`);
  if (isScript && assignments.length === 0) return args[1];
  return [...assignments, ...[String(command), ...args].map(shellWord)].join(" ");
}

function processOf(line: string): Server {
  if (!/^[\w@%+:,./ -]+$/.test(line)) return { command: "bash", args: ["-c", line] };
  const [command, ...args] = words(line);
  return { command, args: nonEmpty(args) };
}

function writeServer(server: Server, { transport, report }: Writing): Data {
  const { enabledTools, disabled, url, headers } = server;
  if (transport === "stdio") return { command: lineOf(server), enabledTools, disabled };
  if (referencesIn([url, headers]).length > 0) report("dropped", UNEXPANDED);
  return { transport, url, headers, enabledTools, disabled };
}

function readServer({ command, transport, ...entry }: Server): Server {
  return typeof command === "string" ? { ...processOf(command), ...entry } : { type: transport, ...entry };
}

/** The line alone is a server too. */
function readLines(data: Data, servers: Map<string, Server>): void {
  for (const [name, line] of Object.entries(asData(data.servers))) {
    if (typeof line === "string") servers.set(name, defined(processOf(line)));
  }
}

export const SERVERS: Declared<"mcp"> = {
  file: "{dir}/mcp.jsonc",
  keys: ["servers"],
  dedicated: false,
  collection: { protects: ({ value }) => typeof value === "string" },
  beside: { write: () => ({}), read: readLines },
  transports: "stdio http sse",
  off: "disabled",
  names: { enabledTools: "toolAllowlist" },
  embeds: ["env"],
  write: writeServer,
  read: readServer,
};
