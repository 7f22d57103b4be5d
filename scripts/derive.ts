// Writes the files that follow from the code: the tools' tables, the JSON Schemas and the embedded manual's index.
// With --check it only fails when one is stale.
import { toJsonSchema } from "@valibot/to-json-schema";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { dirname } from "pathe";
import * as v from "valibot";
import { configSchema } from "../src/config/schema.ts";
import { FEATURES } from "../src/features/mod.ts";
import { sandboxFlags } from "../src/host/sandbox.ts";
import { customTargetsSchema, featureSchemas } from "../src/targets/custom/schema.ts";
import { documentSchema, folderVariables } from "../src/targets/facts.ts";
import { TARGETS } from "../src/targets/mod.ts";
import { commandReference } from "./derive/commands.ts";
import { example } from "./derive/example.ts";
import { hookReference } from "./derive/hooks.ts";
import { permissionReference } from "./derive/permissions.ts";
import { MOST_USED, supportTable, toolReference } from "./derive/tools.ts";

const stale: string[] = [];

function derive(path: string, content: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === content) return;
  stale.push(path);
  if (process.argv.includes("--check")) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Replaces what stands between each pair of a page's marks, in order. */
function deriveSections(path: string, ...contents: string[]): void {
  const section = (): string =>
    `<!-- derived: start -->\n<!-- deno-fmt-ignore-start -->\n\n${contents.shift()}\n\n<!-- deno-fmt-ignore-end -->\n<!-- derived: end -->`;
  derive(
    path,
    readFileSync(path, "utf8").replace(/<!-- derived: start -->[^]*?<!-- derived: end -->/g, section),
  );
}

function jsonSchema(schema: v.GenericSchema, definitions?: Record<string, v.GenericSchema>): string {
  const converted = toJsonSchema(schema, { errorMode: "ignore", typeMode: "input", definitions });
  return `${JSON.stringify(converted, null, 2)}\n`;
}

deriveSections("README.md", await example(), supportTable(MOST_USED));
deriveSections("docs/tools.md", supportTable(), toolReference());
deriveSections("docs/hooks-tools.md", hookReference());
deriveSections("docs/permissions-tools.md", permissionReference());
deriveSections("docs/cli.md", commandReference());
deriveSections(
  "docs/install.md",
  `\`\`\`sh\n${
    ["deno run", ...sandboxFlags(folderVariables()), "/path/to/checkout/cli.ts generate"].join(" \\\n  ")
  }\n\`\`\``,
);

// The config's own schema takes any text as a target, since it is read before the targets are known.
const ids = ["*", ...TARGETS.map(({ id }) => id)];
const features = featureSchemas();
const customTargets = v.optional(customTargetsSchema(features));
const config = JSON.parse(jsonSchema(v.looseObject({ ...configSchema.entries, customTargets }), features));
config.if = { required: ["customTargets"] };
config.else = { properties: { targets: { items: { enum: ids }, propertyNames: { enum: ids } } } };
derive("schemas/config-schema.json", `${JSON.stringify(config, null, 2)}\n`);
for (const name of ["mcp", "hooks", "permissions"] as const) {
  derive(`schemas/${name}-schema.json`, jsonSchema(documentSchema(FEATURES[name])));
}

const pages = readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => name.slice(0, -3))
  .sort();
derive(
  "src/operations/authoring/pages.gen.ts",
  [
    "// Written by `deno task derive`.",
    "// deno-fmt-ignore-file",
    ...pages.map((id, index) => `import page${index} from "../../../docs/${id}.md" with { type: "text" };`),
    "",
    "export const PAGES: Readonly<Record<string, string>> = {",
    ...pages.map((id, index) => `  "${id}": page${index},`),
    "};\n",
  ].join("\n"),
);

if (stale.length > 0 && process.argv.includes("--check")) {
  console.error(`Out of date: ${stale.join(", ")}. Run \`deno task derive\`.`);
  process.exit(1);
}
