import {
  type Data,
  defineTarget,
  mapValues,
  sameData,
  type Server,
  soleVariable,
  type Writing,
} from "./kit.ts";

/** A value that starts with `$` is a variable's name, so any other such text would void the file. */
function writeServer(server: Server, { report }: Writing): Data | undefined {
  if (!server.env) return server;
  const env = mapValues(server.env, (value) => soleVariable(value) ? `$${soleVariable(value)}` : value);
  if (Object.values(server.env).some((value) => value.startsWith("$") && !soleVariable(value))) {
    return void report("dropped", "Takes an env value that starts with $ for a name, so these are left out");
  }
  if (!sameData(env, server.env)) report("notice", "Loads no server unless the variables of these are set");
  return { ...server, env };
}

function readServer({ env, ...entry }: Server): Server {
  return { ...entry, env: env && mapValues(env, (value) => String(value).replace(/^\$(\w+)$/, "${$1}")) };
}

export default defineTarget({
  id: "codebuff",
  name: "Freebuff (Codebuff)",
  dir: "",
  rules: { project: false, root: ".AGENTS.md" },
  mcp: {
    file: ".agents/mcp.json",
    transports: "stdio http sse",
    // One key that it does not know voids the file.
    local: "type command args env",
    remote: "type url headers params",
    variables: "none",
    write: writeServer,
    read: readServer,
  },
  ignore: { file: ".codebuffignore", global: false },
});
