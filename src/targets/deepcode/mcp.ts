import { type Data, type Server, withNamedVariables, withoutNamedVariables, type Writing } from "../kit.ts";

// DeepCode expands nothing, but has keys that name a variable.

const NAMES = { env: "envVars", bearer: "bearerTokenEnvVar", headers: "envHttpHeaders" };

/** A value under such a key makes it refuse every server. */
const SENSITIVE =
  /(?<![a-z\d])(?:authorization|cookie|(?:access|refresh|bearer)[-_]?token|api[-_]?key|passw(?:or)?d|secret|private[-_]?key)(?![a-z\d])/i;

export function writeServer(authored: Server, { report }: Writing): Data | undefined {
  const server = withNamedVariables(authored, NAMES);
  if (!Object.keys({ ...server.env, ...server.headers }).some((key) => SENSITIVE.test(key))) return server;
  report(
    "dropped",
    "Takes a credential only from a variable of the same name, so these servers are left out",
  );
}

export function readServer(entry: Server): Server {
  return withoutNamedVariables(entry, NAMES);
}
