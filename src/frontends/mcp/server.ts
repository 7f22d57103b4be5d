// @ts-types="@modelcontextprotocol/sdk/server/index"
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  type TextContent,
} from "@modelcontextprotocol/sdk/types.js";
import type { Data } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { resolve } from "../../base/paths.ts";
import { VERSION } from "../../base/version.ts";
import { suggest } from "../../base/words.ts";
import { type Context, createContext } from "../../host/context.ts";
import { afterInputCloses } from "../../host/input.ts";
import { realLocation } from "../../host/links.ts";
import { SYSTEM } from "../../host/storage.ts";
import { askThrough } from "./elicit.ts";
import { bounded } from "./limits.ts";
import { PROFILES, type ServerOptions } from "./options.ts";
import { getPrompt, listPrompts } from "./prompts.ts";
import { JSON_TYPE, RESOURCES } from "./resources.ts";
import { rulesyncTool } from "./rulesync-tool.ts";
import type { Callable, ServedTool } from "./tool.ts";

/** Calls that were piped in get this long to be answered. */
const GRACE_MS = 3000;

/** Serves MCP over stdio until the input closes. */
export async function serve(options: ServerOptions, context: Context): Promise<void> {
  const { cwd } = context;
  // Only whoever starts the server can widen this: nothing in the checkout is read for it.
  const boundary = [
    realLocation(cwd),
    ...(options.allowPath ?? []).map((dir) => allowedFolder(dir, context)),
  ];
  const server = new Server({ name: "rulesync", version: VERSION }, {
    capabilities: { tools: {}, resources: {}, prompts: {} },
  });
  const tools = await toolsOf(options, context, server);

  // One call at a time, in the order received, so that each sees all that the earlier ones wrote.
  let queue: Promise<unknown> = Promise.resolve();
  const enqueue = (
    callable: Callable,
    args: Data,
    cancelled: AbortSignal,
    holdsQueue = true,
  ): Promise<CallToolResult> => {
    const result = queue.then(() =>
      bounded(callable, args, (signal) => createContext({ cwd, boundary, signal }), cancelled)
    );
    if (holdsQueue) queue = result;
    return result;
  };

  server.setRequestHandler(
    ListToolsRequestSchema,
    () => ({ tools: tools.map(({ definition }) => definition) }),
  );
  server.setRequestHandler(
    CallToolRequestSchema,
    ({ params: { name, arguments: args = {} } }, { signal }) => {
      const tool = tools.find(({ definition }) => definition.name === name);
      if (!tool) throw new McpError(ErrorCode.InvalidParams, `Unknown tool "${name}"`);
      // The host may need other tools to answer our question.
      return enqueue(tool, args, signal, !tool.waitsForUser?.(args));
    },
  );
  server.setRequestHandler(
    ListResourcesRequestSchema,
    () => ({ resources: RESOURCES.map(({ listing }) => listing) }),
  );
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, { signal }) => {
    const resource = RESOURCES.find(({ listing }) => listing.uri === uri);
    if (!resource) throw new McpError(ErrorCode.InvalidParams, `Unknown resource "${uri}"`);
    const { text } = (await enqueue(resource, {}, signal)).content[0] as TextContent;
    return { contents: [{ uri, mimeType: JSON_TYPE, text }] };
  });
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: listPrompts() }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => getPrompt(params.name, params.arguments));
  await server.connect(new StdioServerTransport());
  // Closing cancels the calls that still wait for a remote or for the user.
  afterInputCloses(GRACE_MS, () => void server.close());
}

function allowedFolder(dir: string, { cwd, home }: Context): string {
  // A host starts the server with no shell to expand `~`.
  const real = realLocation(resolve(cwd, dir.replace(/^~(?=[\\/]|$)/, () => home())));
  if (SYSTEM.kind(real) === "dir") return real;
  throw new RulesyncError("--allow-path needs a folder that exists", {
    file: dir,
    code: "VALIDATION_FAILED",
    hint: "Check the path",
  });
}

async function toolsOf(
  { profile = "default", readOnly = false }: ServerOptions,
  { env }: Context,
  server: Server,
): Promise<ServedTool[]> {
  if (!PROFILES.includes(profile)) {
    throw new RulesyncError(`Unknown profile "${profile}"`, {
      code: "VALIDATION_FAILED",
      hint: suggest(profile, PROFILES),
    });
  }
  if (profile === "default") return [rulesyncTool(readOnly)];
  // Only this profile pays for building JSON Schemas.
  const { workspaceTools } = await import("./workspace-profile.ts");
  return workspaceTools(!readOnly && env("RULESYNC_MCP_ALLOW_WRITE") === "1", askThrough(server));
}
