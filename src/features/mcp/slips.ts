import { asData, isData } from "../../base/data.ts";
import { words } from "../name-lists.ts";
import { levelsOf, misspeltKeys, nearMiss, outsideOf, type Slip, unknownKey } from "../slips.ts";
import { serversIn } from "./document.ts";
import type { McpSource } from "./schema.ts";

const WRAPPER = "mcpServers";
const SERVER_KEYS = words(`
  type transport command args env cwd url headers timeout enabled disabled enabledTools disabledTools
`);

export function serverSlips(source: McpSource): Slip[] {
  return levelsOf(source, WRAPPER).flatMap(({ level, above }) => {
    const strays = Object.entries(level).flatMap(([key, value]) => {
      if (key === WRAPPER || !isData(value)) return [];
      const path = [...above, key];
      if (key === "servers" || nearMiss(key, [WRAPPER])) return unknownKey(path, WRAPPER);
      return "command" in value || "url" in value ? outsideOf(WRAPPER, path, "no tool gets the server") : [];
    });
    const misspelt = [...serversIn(level)].flatMap(([name, server]) =>
      misspeltKeys(asData(server), SERVER_KEYS, [...above, WRAPPER, name])
    );
    return [...strays, ...misspelt];
  });
}
