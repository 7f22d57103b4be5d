#!/usr/bin/env node
import module from "node:module";

// Node keeps the compiled form of what is imported after this call.
module.enableCompileCache();
const { main, meansServer } = await import("../../src/frontends/cli/main.ts");
await main(await meansServer() ? ["mcp"] : []);
