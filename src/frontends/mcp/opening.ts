import type { Tool } from "@modelcontextprotocol/server";
import { asData, type Data, isData } from "../../base/data.ts";
import { VERSION } from "../../base/version.ts";

export const SERVER_INFO = { name: "rulesync", version: VERSION };
export const CAPABILITIES = { tools: {}, resources: {}, prompts: {} };

/** The revisions that open with `initialize`. The SDK negotiates any other. */
const REVISIONS: readonly unknown[] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

/**
 * Answers the three messages that a host waits for at its start. They never vary, and loading the SDK
 * would double their time. Anything unusual is left to the SDK.
 */
export class Opening {
  /** The parameters of the `initialize` that was answered here, which the SDK must still learn. */
  greeting?: Data;
  isOver = false;
  readonly #tools: readonly Tool[];
  readonly #send: (message: object) => void;

  constructor(tools: readonly Tool[], send: (message: object) => void) {
    this.#tools = tools;
    this.#send = send;
  }

  /** Whether this line was dealt with. After the first that is not, none is. */
  takes(line: string): boolean {
    if (this.isOver) return false;
    const { jsonrpc, id, method, params = {} } = parsed(line);
    if (jsonrpc === "2.0" && this.greeting && method === "notifications/initialized") return true;
    const isRequest = jsonrpc === "2.0" && (typeof id === "string" || Number.isSafeInteger(id));
    const result = isRequest && isData(params) ? this.#resultFor(method, params) : undefined;
    if (result) this.#send({ result, jsonrpc, id });
    this.isOver = !result || method === "tools/list";
    return result !== undefined;
  }

  #resultFor(method: unknown, params: Data): Data | undefined {
    if (this.greeting) return method === "tools/list" ? { tools: this.#tools } : undefined;
    if (method !== "initialize" || !isPlainGreeting(params)) return undefined;
    this.greeting = params;
    return { protocolVersion: params.protocolVersion, capabilities: CAPABILITIES, serverInfo: SERVER_INFO };
  }
}

function isPlainGreeting({ protocolVersion, capabilities, clientInfo, _meta }: Data): boolean {
  const { name, version } = asData(clientInfo);
  return REVISIONS.includes(protocolVersion) && isData(capabilities) && _meta === undefined &&
    typeof name === "string" && typeof version === "string";
}

function parsed(line: string): Data {
  try {
    return asData(JSON.parse(line));
  } catch {
    return {};
  }
}
