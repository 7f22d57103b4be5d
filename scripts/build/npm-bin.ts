#!/usr/bin/env node
import module from "node:module";

// Node keeps the compiled form of what is imported after this call.
module.enableCompileCache();
await import("../../cli.ts");
