import { RulesyncError } from "../../base/errors.ts";
import type { Notes } from "../adapter.ts";
import type { DocumentFeature } from "../feature.ts";
import { noteNames } from "../notes.ts";
import { sanitize } from "./credentials.ts";
import { blockNames, overlay, serversIn } from "./document.ts";
import { merge } from "./merge.ts";
import { type McpSource, sourceSchema } from "./schema.ts";
import { serverSlips } from "./slips.ts";
import { serversOfPackage } from "./within.ts";

export type { McpSource };

function prepare(source: McpSource, notes: Notes): McpSource {
  // Reading a misspelt key as "no servers" would retract every server from every tool.
  if (!source.mcpServers && blockNames(source).length === 0) {
    throw new RulesyncError('The MCP source (mcp.jsonc) has no "mcpServers"', {
      code: "VALIDATION_FAILED",
      hint: 'List the servers under that key, or write "mcpServers": {} for none',
    });
  }
  const targeted = [...serversIn(source)].filter(([, server]) => server?.targets).map(([name]) => name);
  noteNames(
    notes,
    "notice",
    `"targets" on a server is deprecated. Move these into their tools' blocks`,
    targeted,
  );
  return source;
}

export const mcp: DocumentFeature<McpSource> = {
  kind: "document",
  files: ["mcp.jsonc", "mcp.json", ".mcp.json"],
  format: "json",
  schema: sourceSchema(),
  overlay,
  within: serversOfPackage,
  review: serverSlips,
  prepare,
  sanitize,
  merge,
};
