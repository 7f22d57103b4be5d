// A copy of the config's JSON Schema in the state folder, so that an editor finds this version's with no network.
import { STATE_DIR } from "../host/state.ts";

const SCHEMA_FILE = "config-schema.json";

export const SCHEMA_REFERENCE = `./${STATE_DIR}/${SCHEMA_FILE}`;

/** As a plan's `state`. */
export async function schemaCopy(): Promise<Record<string, string>> {
  const { default: schema } = await import("../../schemas/config-schema.json", { with: { type: "json" } });
  return { [SCHEMA_FILE]: `${JSON.stringify(schema)}\n` };
}
