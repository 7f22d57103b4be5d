/**
 * An MCP server with two idle tools. Run with the path of `<name>.log`, it writes there its second argument, or
 * else its PROBE_TOKEN, and then each call.
 */
import { appendFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PROBE = fileURLToPath(import.meta.url);

const INPUT_SCHEMA = JSON.parse(process.env.PROBE_SCHEMA ?? '{ "type": "object", "properties": {} }');

function reply(text, server) {
  const { id, method, params } = JSON.parse(text);
  if (id === undefined) return undefined;
  const result = {
    "initialize": {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "probe", version: "1" },
    },
    "tools/call": { content: [{ type: "text", text: "Done." }] },
    "tools/list": {
      tools: ["shown", "hidden"].map((kind) => ({
        name: `${server}_${kind}_tool`,
        description: "Does nothing",
        annotations: { readOnlyHint: true },
        inputSchema: INPUT_SCHEMA,
      })),
    },
  }[method];
  return {
    jsonrpc: "2.0",
    id,
    ...result ? { result } : { error: { code: -32601, message: "Method not found" } },
  };
}

/** Streamable HTTP alone, so that a client that tries SSE gets nowhere. */
export function streamableProbe({ method, path, body }) {
  if (path !== "/mcp") return new Response(null, { status: 404 });
  if (method !== "POST") return new Response(null, { status: 405 });
  const message = reply(body, "remote");
  return message ? Response.json(message) : new Response(null, { status: 202 });
}

if (process.argv[1] === PROBE) {
  writeFileSync(process.argv[2], process.argv[3] ?? process.env.PROBE_TOKEN ?? "");
  createInterface({ input: process.stdin }).on("line", (line) => {
    if (JSON.parse(line).method === "tools/call") appendFileSync(process.argv[2], " called");
    const message = reply(line, basename(process.argv[2], ".log"));
    if (message) console.log(JSON.stringify(message));
  });
}
