/**
 * The MCP server over stdio: the same as `rulesync mcp`, with the same flags.
 * @module
 */
import { start } from "./src/frontends/cli/start.ts";

await start(["mcp"]);
