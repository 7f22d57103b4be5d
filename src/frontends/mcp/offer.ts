import { type Field, fieldsOf, type Operation } from "../../operations/operation.ts";
import { OPERATIONS } from "../../operations/registry.ts";

// What `rulesyncTool` offers. Listing it loads no implementation.

export const ITEM_FEATURES = {
  rule: "rules",
  command: "commands",
  subagent: "subagents",
  skill: "skills",
  check: "checks",
} as const;
export const DOCUMENT_FEATURES = ["ignore", "mcp", "permissions", "hooks"] as const;
export type SourceFeature = keyof typeof ITEM_FEATURES | typeof DOCUMENT_FEATURES[number];

export interface Runnable {
  operation: Operation;
  /** Its name in camel case. */
  feature: string;
  /** The argument that holds its options. */
  optionsKey: string;
  fields: Field[];
}

export function runnables(readOnly: boolean): Runnable[] {
  return OPERATIONS.filter(({ cliOnly, writes, previews }) => !cliOnly && (!readOnly || !writes || previews))
    .map((operation) => {
      const feature = operation.name.replace(/[- ](.)/g, (_, letter: string) => letter.toUpperCase());
      return {
        operation,
        feature,
        optionsKey: `${feature}Options`,
        fields: fieldsOf(operation).filter(({ cliOnly }) => !cliOnly),
      };
    });
}

export function featuresOf(readOnly: boolean): string[] {
  const commands = runnables(readOnly).map(({ feature }) => feature);
  return [...Object.keys(ITEM_FEATURES), ...DOCUMENT_FEATURES, ...commands, "more"];
}

/** A field in the few tokens that the tool's description explains. */
export function notation({ name, type, required, choices }: Field): string {
  const mark = choices ? `=${choices.join("|")}` : { array: "[]", boolean: "?", number: "#" }[type] ?? "";
  return `${name}${mark}${required ? "!" : ""}`;
}
