import type { Operation } from "../operation.ts";
import { convert } from "./convert.ts";
import { generate } from "./generate.ts";
import { gitignore } from "./gitignore.ts";
import { importTool } from "./import.ts";
import { init } from "./init.ts";
import { restore } from "./restore.ts";
import { share } from "./share.ts";

export const syncOperations: Operation[] = [init, generate, share, importTool, convert, gitignore, restore];
