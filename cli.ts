/**
 * The `rulesync` command.
 * @module
 */
import { start } from "./src/frontends/cli/start.ts";

await start();
