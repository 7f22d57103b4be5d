import {
  deserializeMessage,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type TextContent,
  type Transport,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Data } from "../../base/data.ts";
import { Calls } from "./calls.ts";
import type { Folders } from "./folders.ts";
import { CAPABILITIES, SERVER_INFO } from "./opening.ts";
import { getPrompt, listPrompts } from "./prompts.ts";
import { hostOf } from "./questions.ts";
import { JSON_TYPE, RESOURCES } from "./resources.ts";
import type { ServedTool } from "./tool.ts";

export interface Session {
  receive(line: string): void;
  close(): Promise<void>;
}

interface Service {
  tools: readonly ServedTool[];
  folders: Folders;
}

const REPEATED_GREETING = "rulesync-opening";

/** Hands the connection to the SDK. `greeting` is an `initialize` that has had its answer. */
export function startSession(service: Service, send: (message: object) => void, greeting?: Data): Session {
  // The SDK's own transport would drop the calls in flight as soon as the input closes.
  const transport: Transport = {
    start: () => Promise.resolve(),
    close: () => Promise.resolve(),
    send(message) {
      if (!("id" in message) || message.id !== REPEATED_GREETING) send(message);
      return Promise.resolve();
    },
  };
  const { close } = serveStdio(({ era }) => serverFor(service, era === "modern"), { transport });
  if (greeting) {
    transport.onmessage!({ jsonrpc: "2.0", id: REPEATED_GREETING, method: "initialize", params: greeting });
  }
  const receive = (line: string): void => {
    try {
      transport.onmessage!(deserializeMessage(line));
    } catch {
      const error = { code: ProtocolErrorCode.ParseError, message: "A line is not a JSON-RPC message" };
      send({ jsonrpc: "2.0", error });
    }
  };
  return { receive, close };
}

function serverFor({ tools, folders }: Service, isModern: boolean): Server {
  const server = new Server(SERVER_INFO, { capabilities: CAPABILITIES });
  const calls = new Calls(folders);
  server.setRequestHandler("tools/list", () => ({ tools: tools.map(({ definition }) => definition) }));
  server.setRequestHandler("tools/call", ({ params: { name, arguments: args = {} } }, request) => {
    const tool = tools.find(({ definition }) => definition.name === name) ?? unknown(`tool "${name}"`);
    return calls.run(tool, args, hostOf(server, request, isModern));
  });
  server.setRequestHandler("resources/list", () => ({ resources: RESOURCES.map(({ listing }) => listing) }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }, request) => {
    const resource = RESOURCES.find(({ listing }) => listing.uri === uri) ?? unknown(`resource "${uri}"`);
    // The rest of a long resource is read through the profile's tool.
    const { moreHint } = tools[0];
    const result = await calls.run({ ...resource, moreHint }, {}, hostOf(server, request, isModern));
    if (!("content" in result)) return result;
    const [{ text }] = result.content as TextContent[];
    return { contents: [{ uri, mimeType: JSON_TYPE, text }] };
  });
  server.setRequestHandler("prompts/list", () => ({ prompts: listPrompts() }));
  server.setRequestHandler("prompts/get", ({ params }) => getPrompt(params.name, params.arguments));
  return server;
}

function unknown(what: string): never {
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown ${what}`);
}
