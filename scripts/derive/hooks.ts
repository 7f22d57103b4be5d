import { unique } from "../../src/base/data.ts";
import { type HooksDeclaration, profileFacts } from "../../src/features/hooks/declared.ts";
import { EVENTS } from "../../src/features/hooks/events.ts";
import { nativeMatcher } from "../../src/features/hooks/matchers.ts";
import { declaredIn } from "../../src/targets/adapters.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import type { Target } from "../../src/targets/target.ts";
import { bindingsOf } from "./bindings.ts";

const NAMES = ["Bash", "Read", "Write", "Edit", "mcp__server__tool"];
const USUAL_FIELDS = ["type", "command", "matcher", "prompt"];

interface Facts extends ReturnType<typeof profileFacts> {
  id: string;
  name: string;
  fields: string[];
}

const code = (text: string): string => `\`${text}\``;
const codes = (texts: readonly string[]): string => texts.map(code).join(", ");
const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;

function factsOf(target: Target): Facts[] {
  const binding = bindingsOf(target, "hooks").find((found) => found !== undefined);
  if (!binding) return [];
  const declared = declaredIn(target, "hooks", binding.at.global) as HooksDeclaration;
  const fields = unique(binding.adapter.fields ?? []).filter((field) => !USUAL_FIELDS.includes(field));
  return [{ id: target.id, name: target.name, fields, ...profileFacts(binding.at, declared) }];
}

function namesTable(all: Facts[]): string {
  const rows = all.flatMap(({ id, tools }) => {
    const spelled = NAMES.map((name) => tools ? nativeMatcher(name, { ...tools, takesLists: false }) : name);
    if (spelled.join() === NAMES.join()) return [];
    return row([code(id), ...spelled.map((matcher) => codes(matcher.split("|")))]);
  });
  return [row(["Tool", ...NAMES.map(code)]), row(["---", ...NAMES.map(() => "---")]), ...rows].join("\n");
}

function section({ id, name, events, types = ["command"], fields }: Facts): string {
  const spelled = Object.entries(events).map(([event, native]) =>
    event.toLowerCase() === native.toLowerCase() ? code(event) : `${code(event)} (${code(native)})`
  );
  return [
    `### ${name} (${code(id)})\n`,
    `- Events: ${spelled.join(", ")}`,
    `- Types: ${codes(types)}`,
    ...fields.length > 0 ? [`- Fields: ${codes(fields)}`] : [],
  ].join("\n");
}

export function hookReference(): string {
  const all = TARGETS.toSorted((a, b) => a.id < b.id ? -1 : 1).flatMap(factsOf);
  return [
    "## The shared events",
    codes(EVENTS),
    "## Tool names in matchers",
    "A tool that is not listed gets these names as they are.",
    namesTable(all),
    "## Events, types and fields",
    "A tool's own name for an event is in brackets where it differs by more than case.",
    ...all.map(section),
  ].join("\n\n");
}
