import { type Data, omit } from "../../base/data.ts";
import { lookUp } from "../name-lists.ts";
import { EVERYTHING, type When } from "./activation.ts";

// A rule pasted from a tool's folder says in that tool's words when it is active.

const GLOB_KEYS = ["paths", "applyTo", "fileMatchPattern"];
const MODES: Record<string, Record<string, When>> = {
  alwaysApply: { true: "always", false: "requested" },
  inclusion: { always: "always", fileMatch: "globs", auto: "requested", manual: "manual" },
  trigger: { always_on: "always", glob: "globs", model_decision: "requested", manual: "manual" },
};

export const PASTED_KEYS: readonly string[] = [...GLOB_KEYS, ...Object.keys(MODES)];

/** The frontmatter with those keys as `globs` and `activation`. One that contradicts the others stays. */
export function restateScope(authored: Data): Data {
  if (!PASTED_KEYS.some((key) => key in authored)) return authored;
  return Object.keys(MODES).reduce(restateMode, GLOB_KEYS.reduce(restateGlobs, authored));
}

function hasGlobs({ globs }: Data): boolean {
  return String(globs ?? "") !== "";
}

function restateGlobs(data: Data, key: string): Data {
  if (!(key in data) || hasGlobs(data)) return data;
  return { ...omit(data, [key]), globs: data[key] };
}

function restateMode(data: Data, key: string): Data {
  const when = lookUp(MODES[key], String(data[key]));
  if (!when || data.activation) return data;
  const rest = omit(data, [key]);
  if (hasGlobs(data)) {
    const isAgreed = when === "globs" || data[key] === false || (when === "always" && matchesAll(data.globs));
    return isAgreed ? rest : data;
  }
  if (when === "globs") return data;
  if (when === "always") return { ...rest, globs: [EVERYTHING] };
  return { ...rest, activation: data.description ? when : "manual" };
}

function matchesAll(globs: unknown): boolean {
  return [EVERYTHING, "**", "*"].includes(String(globs));
}
