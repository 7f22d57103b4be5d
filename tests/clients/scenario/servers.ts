import { BINARY } from "../../support/project.ts";
import { SITE } from "../stage.ts";
import { probe, servers } from "./sources.ts";

const TOKEN = "token-from-the-environment";

/** The environment in which every tool starts. */
export const SERVER_VARIABLES = { PROBE_TOKEN: TOKEN, OTHER_TOKEN: `other-${TOKEN}` };

const variable = (name, reference, value) => ({
  files: ({ sound, place }) =>
    servers({ [name]: probe(place, name, { env: { PROBE_TOKEN: sound ? reference : "literal" } }) }),
  holds: ({ log }) => log(`${name}.log`) === value,
});

/** A second header tells this server's requests from another's. */
const remoteServer = (name, more) => ({
  files: ({ sound }) =>
    servers({
      [name]: {
        ...more,
        url: `${SITE}/mcp`,
        headers: { Authorization: `Bearer ${sound ? "${PROBE_TOKEN}" : "literal"}`, "X-Server": name },
      },
    }),
  holds: ({ site }) =>
    site.requests.some(({ body, headers }) =>
      headers["x-server"] === name && body.includes("tools/list") &&
      headers.authorization === `Bearer ${TOKEN}`
    ),
});

export default {
  "`rulesync mcp` connects": {
    files: ({ sound }) =>
      servers({ ours: { type: "local", command: [BINARY, sound ? "mcp" : "--version"] } }),
    calls: ({ search }) => [search?.("rulesync")],
    holds: ({ sent }) => sent("rulesyncTool"),
  },
  "`${VAR}` reaches a server's environment": variable("local", "${PROBE_TOKEN}", TOKEN),
  "`${env:VAR}` reaches it under another name": variable("renamed", "${env:OTHER_TOKEN}", `other-${TOKEN}`),
  "`${VAR:-default}` reaches it too": variable("fallback", "${PROBE_TOKEN:-plain}", TOKEN),
  "`${VAR}` reaches a server's arguments": {
    files({ sound, place }) {
      const { command, args } = probe(place, "argued");
      return servers({ argued: { command, args: [...args, sound ? "${PROBE_TOKEN}" : "literal"] } });
    },
    holds: ({ log }) => log("argued.log") === TOKEN,
  },
  "`${VAR}` reaches an HTTP server's header": remoteServer("remote", { type: "http" }),
  "`${VAR}` reaches the header of a server without a `type`": remoteServer("untyped"),
};
