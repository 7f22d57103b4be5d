import type { Tool } from "@modelcontextprotocol/server";
import { messageOf } from "../../base/errors.ts";
import { capWarnings } from "../../operations/warnings.ts";
import { DOCUMENT_FEATURES, featuresOf, ITEM_FEATURES, notation, type Runnable, runnables } from "./offer.ts";
import type { ServedTool } from "./tool.ts";

const text = { type: "string" };
const object = { type: "object" };

/** The default profile's single tool. */
export function rulesyncTool(readOnly: boolean): ServedTool {
  return {
    definition: {
      name: "rulesyncTool",
      description: describe(readOnly),
      inputSchema: inputSchemaOf(readOnly),
      annotations: readOnly ? { readOnlyHint: true } : undefined,
    },
    moreHint:
      'For the rest of a field, call rulesyncTool with {"feature":"more","operation":"get","more":<its number>}',
    call: async (args, call) => (await import("./dispatch.ts")).dispatch(args, call, readOnly),
    fail: (error, warnings) => ({
      body: { success: false, error: messageOf(error), warnings: capWarnings(warnings) },
      isError: true,
    }),
  };
}

function describe(readOnly: boolean): string {
  const items = Object.keys(ITEM_FEATURES).join(", ");
  const writing = readOnly ? "" : "/put/delete";
  return [
    `Manage .rulesync/ sources, then generate AI tools' files from them.`,
    `${items}: list/get${writing} by targetPathFromCwd (.rulesync/rules/x.md; a skill's folder).`,
    `${DOCUMENT_FEATURES.join(", ")}: get${writing}${readOnly ? "" : " with content"}.`,
    `Others: run, with <feature>Options (string unless [] list, ? boolean, # number; ! required; most take configPath).`,
    `For formats run docs, with document=rules|skills|hooks|permissions|mcp-servers|cli.`,
    ...readOnly ? ["Read-only: a command that writes runs only as a preview."] : [],
  ].join(" ");
}

/** The definition stays under 1,000 tokens, so options are named and not typed out. */
function inputSchemaOf(readOnly: boolean): Tool["inputSchema"] {
  const written = {
    frontmatter: object,
    body: text,
    otherFiles: {
      type: "array",
      items: object,
      description: "{name,body,encoding=utf-8|base64,executable?}",
    },
    content: text,
  };
  const options = runnables(readOnly).filter(({ fields }) => fields.length > 0)
    .map((command) => [command.optionsKey, optionsSchemaOf(command)]);
  return {
    type: "object",
    properties: {
      feature: { ...text, enum: featuresOf(readOnly) },
      operation: {
        ...text,
        enum: readOnly ? ["list", "get", "run"] : ["list", "get", "put", "delete", "run"],
      },
      targetPathFromCwd: text,
      ...readOnly ? {} : written,
      more: { type: "number" },
      ...Object.fromEntries(options),
    },
    required: ["feature", "operation"],
  };
}

function optionsSchemaOf({ fields }: Runnable): object {
  const names = fields.filter(({ name }) => name !== "configPath").map(notation);
  return { ...object, description: names.join(" ") || undefined };
}
