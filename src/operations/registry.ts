import { authoringOperations } from "./authoring/mod.ts";
import type { Operation } from "./operation.ts";
import { remoteOperations } from "./remote/mod.ts";
import { syncOperations } from "./sync/mod.ts";
import { workspaceOperations } from "./workspace/mod.ts";

/** Under the headings of `--help`. */
export const OPERATION_GROUPS: Readonly<Record<string, readonly Operation[]>> = {
  "Sync the tools' files": syncOperations,
  "Check and look up": authoringOperations,
  "Add and download": remoteOperations,
  "Look into the project": workspaceOperations,
};

export const OPERATIONS: readonly Operation[] = Object.values(OPERATION_GROUPS).flat();
