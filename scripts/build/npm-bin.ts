#!/usr/bin/env node
import module from "node:module";

// Node keeps the compiled form of what is imported after this call.
module.enableCompileCache();
const { meansServer, start } = await import("../../src/frontends/cli/start.ts");
await start(await meansServer() ? ["mcp"] : []);
