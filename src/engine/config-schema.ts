// A copy of the config's JSON Schema in the state folder, so that an editor finds this version's with no network.
import { childOf } from "../base/paths.ts";
import { CONFIG_FILE } from "../config/load.ts";
import type { Context } from "../host/context.ts";
import { Disk } from "../host/disk.ts";
import { readText } from "../host/tree.ts";
import { createFile, openState, STATE_DIR } from "../host/state.ts";

const SCHEMA_FILE = "config-schema.json";

export const SCHEMA_REFERENCE = `./${STATE_DIR}/${SCHEMA_FILE}`;

/** The state folder does not come with a clone. */
export function restoreSchemaCopy(context: Context, copy: Record<string, string>): void {
  if (!readText(new Disk(context).tree(), CONFIG_FILE)?.includes(SCHEMA_REFERENCE)) return;
  openState(context.cwd);
  createFile(childOf(context.cwd, `${STATE_DIR}/${SCHEMA_FILE}`), copy[SCHEMA_FILE]);
}

/** As a plan's `state`. */
export async function schemaCopy(): Promise<Record<string, string>> {
  const { default: schema } = await import("../../schemas/config-schema.json", { with: { type: "json" } });
  return { [SCHEMA_FILE]: `${JSON.stringify(schema)}\n` };
}
