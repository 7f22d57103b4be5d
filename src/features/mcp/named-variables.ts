// For a tool that expands nothing, but has keys that name a variable.
import {
  asData,
  asList,
  asStrings,
  type Data,
  isData,
  mapValues,
  nonEmpty,
  omit,
  unique,
} from "../../base/data.ts";
import type { Server } from "./schema.ts";
import { forwarding, soleVariable, splitForwarded } from "./variables.ts";

/** The tool's key for the variables that a process gets, for a bearer token, and for whole headers. */
export interface VariableKeys {
  env: string;
  bearer: string;
  headers: string;
}

/** Moves each reference that stands alone out of `env` or `headers`, into the key that takes its name. */
export function withNamedVariables(server: Server, keys: VariableKeys): Server {
  if (server.command || !server.url) {
    const { forwarded, fixed } = splitForwarded(server.env);
    const names = unique([...asList(server[keys.env]), ...forwarded]);
    return { ...server, env: nonEmpty(fixed), [keys.env]: nonEmpty(names) };
  }
  const headers: Record<string, string> = {};
  const named: Data = { ...asData(server[keys.headers]) };
  let bearer = server[keys.bearer];
  for (const [header, value] of Object.entries(server.headers ?? {})) {
    const token = header.toLowerCase() === "authorization" ? soleVariable(value, "Bearer ") : undefined;
    const variable = soleVariable(value);
    if (token) bearer ??= token;
    else if (variable) named[header] = variable;
    else headers[header] = value;
  }
  return { ...server, headers: nonEmpty(headers), [keys.bearer]: bearer, [keys.headers]: nonEmpty(named) };
}

export function withoutNamedVariables(entry: Server, keys: VariableKeys): Server {
  const server: Server = omit(entry, [keys.bearer, keys.headers]);
  const forwarded = asStrings(entry[keys.env]);
  if (forwarded.length > 0) server.env = { ...forwarding(forwarded), ...entry.env };
  server[keys.env] = nonEmpty(asList(entry[keys.env]).filter(isData));

  const named = mapValues(asData(entry[keys.headers]), (name) => `\${${name}}`);
  if (entry[keys.bearer]) named.Authorization = `Bearer \${${entry[keys.bearer]}}`;
  if (nonEmpty(named)) server.headers = { ...entry.headers, ...named };
  return server;
}
