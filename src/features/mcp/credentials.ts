import { asData, asList } from "../../base/data.ts";
import type { KeyPath } from "../../formats/syntax.ts";
import type { Notes } from "../adapter.ts";
import {
  constantCase,
  GENERATED,
  isLiteral,
  isSecret,
  ISSUED,
  PAIR,
  REFERENCE,
  URL_PASSWORD,
} from "../credentials.ts";
import type { McpSource } from "./schema.ts";
import { mapStrings } from "./variables.ts";

/** A literal credential in a server. Its value is never part of this. */
interface Credential {
  server: string;
  /** The keys that lead to it from the top of the document. */
  path: KeyPath;
  /** The variable that should hold it. */
  variable: string;
}

const SCHEME = /^(?:Bearer|Basic|Token) /i;

/** Gives the reference for a value, from the name that it stood under. */
type Refer = (name: string, value: string) => string;

function replaceIn(text: string, name: string, refer: Refer): string {
  const scheme = SCHEME.exec(text)?.[0] ?? "";
  const value = text.slice(scheme.length);
  if (isSecret(name, value) || (scheme && GENERATED.test(value))) return scheme + refer(name, value);
  return text
    .replace(URL_PASSWORD, (secret) => isLiteral(secret) ? refer("password", secret) : secret)
    .replace(
      PAIR,
      (whole, key, between, secret) => isSecret(key, secret) ? key + between + refer(key, secret) : whole,
    )
    .replace(ISSUED, (secret) => refer("token", secret));
}

/** The document with a reference in place of each literal credential. */
export function replaceCredentials(source: McpSource): { safe: McpSource; found: Credential[] } {
  const found: Credential[] = [];
  const values = new Map<string, string>();
  const safe = mapStrings(source, (text, path) => {
    const depth = path.indexOf("mcpServers");
    const [server, field, key] = path.slice(depth + 1) as [string, string?, (string | number)?];
    // Fields such as `env_http_headers` hold the names of variables.
    if (depth < 0 || !field || field.startsWith("env_")) return text;

    const refer: Refer = (name, value) => {
      const own = constantCase(name).replace(/^X_/, "").replace(/^AUTHORIZATION$/, "TOKEN");
      const scoped = constantCase(`${/^[A-Za-z]/.test(server) ? "" : "MCP_"}${server}_${own}`);
      const isVariable = (field === "env" ? /^[A-Za-z_]\w*$/ : /^[A-Z]\w*_[A-Z\d]+$/).test(name);
      let variable = isVariable ? name : scoped;
      // Two values must not share a variable, or one service would be sent the other's credential.
      for (let n = 1; (values.get(variable) ?? value) !== value; n++) {
        variable = n > 1 ? `${scoped}_${n}` : scoped;
      }
      values.set(variable, value);
      found.push({ server, path, variable });
      return `\${${variable}}`;
    };

    // In prose, "token: ..." is no credential.
    if (field === "description") return text.replace(ISSUED, (secret) => refer("token", secret));
    const last = path.at(-1)!;
    const list = typeof last === "number"
      ? path.slice(0, -1).reduce<unknown>((at, step) => asData(at)[step], source)
      : [];
    const flag = /^--([\w-]+)$/.exec(String(asList(list)[Number(last) - 1]))?.[1];
    const name = typeof last === "string" ? last : flag ?? "";
    // A variable is replaced whole and under its own name, the one form that every tool can hand on.
    if (field === "env" && !REFERENCE.test(text)) {
      return replaceIn(text, name, () => "") === text ? text : refer(String(key), text);
    }
    return replaceIn(text, name, refer);
  });
  return { safe, found };
}

/** The literal credentials in a document's servers, in the shared map and in the blocks. */
export function findCredentials(source: McpSource): Credential[] {
  return replaceCredentials(source).found;
}

export function sanitize(imported: McpSource, notes: Notes): McpSource {
  const { safe, found } = replaceCredentials(imported);
  const messages = found.map(({ server, path, variable }) => {
    const place = path.slice(path.indexOf("mcpServers") + 2).join(".");
    return `The credential in ${place} of the server "${server}" is not imported. Set ${variable} in your environment`;
  });
  for (const message of new Set(messages)) notes.note("notice", message);
  return safe;
}
