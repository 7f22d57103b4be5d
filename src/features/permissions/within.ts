import { asData, type Data, isData, mapValues } from "../../base/data.ts";
import { escapeGlob, globWithin, type PackageScope, serversWithin } from "../package-scope.ts";
import type { PermissionsSource } from "./mod.ts";
import { isCatchAll } from "./patterns.ts";
import { isAction, subjectOf } from "./policy.ts";

/** A package's permissions, with their paths starting at the project's root. Commands have no folder. */
export function permissionsWithin(source: PermissionsSource, scope: PackageScope): PermissionsSource {
  return mapValues(source, (value, key) => {
    if (key === "permission") return categoriesWithin(asData(value), scope);
    if (!isData(value) || !isData(value.permission)) return value;
    return { ...value, permission: categoriesWithin(value.permission, scope) };
  }) as PermissionsSource;
}

function categoriesWithin(categories: Data, scope: PackageScope): Data {
  return Object.fromEntries(
    Object.entries(categories).map(([category, value]) => {
      if (category !== "mcp" && subjectOf(category) !== "path") {
        return [serversWithin(scope, category), value];
      }
      const rules = Object.entries(isAction(value) ? { "*": value } : asData(value)).map(
        ([pattern, action]) => {
          if (!isAction(action)) return [pattern, action];
          if (category === "mcp") return [scope.serverName(pattern), action];
          return [patternWithin(scope.folder, pattern, action === "allow"), action];
        },
      );
      return [category, Object.fromEntries(rules)];
    }),
  );
}

/** Tools differ on whether a bare name matches in subfolders, so only a restriction is taken to. */
function patternWithin(folder: string, pattern: string, isAllow: boolean): string {
  if (/^(?:~|\/\/)/.test(pattern)) return pattern;
  if (isCatchAll(pattern)) return `${escapeGlob(folder)}/**`;
  return globWithin(folder, isAllow && !/\/./.test(pattern) ? `./${pattern}` : pattern);
}
