import { type Data, isData, mapValues, omit } from "../../base/data.ts";
import { rename } from "../reshape.ts";
import type { Server } from "./schema.ts";

export type Transport = "stdio" | "http" | "sse" | "ws";

/** Every spelling of a transport, in the sources and in the tools. */
export const TRANSPORTS: Readonly<Record<string, Transport | undefined>> = {
  "stdio": "stdio",
  "local": "stdio",
  "http": "http",
  "remote": "http",
  "streamable-http": "http",
  "streamable_http": "http",
  "streamableHttp": "http",
  "sse": "sse",
  "ws": "ws",
};

export function statedTransport({ type, transport }: Server): Transport | undefined {
  return TRANSPORTS[type ?? transport ?? ""];
}

/** `undefined` for a server that only adjusts one that the tool defines elsewhere. */
export function transportOf(server: Server): Transport | undefined {
  const { command, url } = server;
  const stated = statedTransport(server);
  if (stated || command) return stated ?? "stdio";
  if (url) return /^wss?:/i.test(url) ? "ws" : "http";
}

/** By convention, an SSE server's address ends in `/sse`. */
export function isSseAddress(url = ""): boolean {
  return /\/sse\/?(?:\?|$)/.test(url);
}

export function isReachable(server: Server): boolean {
  return Boolean(transportOf(server) === "stdio" ? server.command : server.url);
}

/** The server with one word as its `command`, its address as `url`, and text in `args`, `env` and `headers`. */
export function plainServer(server: Server): Server {
  const plain: Server = server.url ? omit(server, ["httpUrl"]) : rename(server, { httpUrl: "url" });
  if (Array.isArray(plain.command)) {
    const [command, ...words] = plain.command;
    plain.command = command;
    if (words.length > 0) plain.args = [...words, ...plain.args ?? []];
  }
  if (plain.args) plain.args = plain.args.map(String);
  for (const key of ["env", "headers"] as const) {
    if (isData(plain[key])) plain[key] = mapValues(plain[key], String);
  }
  return plain;
}

/** All but the transport and the endpoint. */
export function optionsOf(server: Server): Data {
  return omit(server, ["type", "transport", "command", "args", "url"]);
}

/** For tools that refuse a remote server with no `type`. */
export function withType(server: Server): Server {
  return server.type || transportOf(server) === "stdio" ? server : { ...server, type: transportOf(server) };
}

/** Nobody means 3.6 seconds or less as a timeout, so a number up to here is already in seconds. */
const MOST_SECONDS = 3600;

export function toSeconds(timeout: number): number {
  return Math.ceil(timeout > MOST_SECONDS ? timeout / 1000 : timeout);
}

export function fromSeconds(seconds: number): number {
  return seconds * 1000 > MOST_SECONDS ? seconds * 1000 : seconds;
}

/** For a tool with one timeout, in seconds. `timeout` is in seconds by the time a dialect's `write` runs. */
export function soleTimeout({ timeout, networkTimeout }: Server): number | undefined {
  return timeout ?? (networkTimeout && toSeconds(networkTimeout));
}
