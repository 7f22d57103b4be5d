// The config that `init` writes: short, and with a line on each key.
import { type Data, isData } from "../../base/data.ts";

const COMMENTS: Readonly<Record<string, string>> = {
  targets: "The tools to write files for. `rulesync docs tools` lists them.",
  features: 'What they get, such as "rules", "skills" or "mcp".',
  layout: "Tools that read the same file share it, so that none loads a text twice.",
};
const PER_TOOL = "A feature is off where it would change or add a file. `rulesync share` turns it on.";

export function configText(config: Data): string {
  const members = Object.entries(config).map(([key, value]) => {
    const hasOff = key === "targets" && JSON.stringify(value).includes(":false");
    const comments = [COMMENTS[key], hasOff && PER_TOOL].filter(Boolean).map((line) => `  // ${line}\n`);
    return `${comments.join("")}  ${JSON.stringify(key)}: ${
      isData(value) ? linePerKey(value) : inline(value)
    }`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}

function linePerKey(data: Data): string {
  return `{\n    ${membersOf(data).join(",\n    ")}\n  }`;
}

function membersOf(data: Data): string[] {
  return Object.entries(data).map(([key, value]) => `${JSON.stringify(key)}: ${inline(value)}`);
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  return isData(value) ? `{ ${membersOf(value).join(", ")} }` : JSON.stringify(value);
}
