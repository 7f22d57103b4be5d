import * as v from "valibot";
import {
  type Matrix,
  matrixShape,
  scaffoldShape,
  templateListShape,
  templateShape,
} from "../../workspace/shapes.ts";
import { operation, optional, required, type Style } from "../operation.ts";
import { dryRun } from "../sync/fields.ts";
import { sections, table } from "./table.ts";

const NO_MATCH = "No template matches";

const filter = v.strictObject({
  language: optional(v.string(), { description: "Only templates for this language, such as python" }),
  framework: optional(v.string(), { description: "Only templates for this framework, such as react" }),
});

export const templatesList = operation({
  name: "templates list",
  summary: "List the starter templates",
  input: filter,
  output: templateListShape,
  writes: false,
  async run(input) {
    const { filterTemplates, infoOf } = await import("../../workspace/templates/mod.ts");
    return { data: { templates: filterTemplates(input).map(infoOf) } };
  },
  view: ({ templates }, style) =>
    table(
      style,
      ["Template", "Feature", "For", ""],
      templates.map(({ id, feature, languages, frameworks, description }) => [
        id,
        feature,
        (frameworks.length > 0 ? frameworks : languages).join(", "),
        description,
      ]),
    ) || NO_MATCH,
});

export const templatesShow = operation({
  name: "templates show",
  summary: "Print one template",
  input: v.strictObject({
    id: required(v.string(), { positional: true, description: "The template, such as go" }),
  }),
  output: templateShape,
  writes: false,
  run: async ({ id }) => ({ data: (await import("../../workspace/templates/mod.ts")).showTemplate(id) }),
  view: ({ content }) => content.trimEnd(),
});

export const templatesMatrix = operation({
  name: "templates matrix",
  summary: "Show which tools can take each template",
  input: filter,
  output: matrixShape,
  writes: false,
  run: async (input, context) => ({
    data: (await import("../../workspace/templates/matrix.ts")).templateMatrix(context, input),
  }),
  view: viewMatrix,
});

/** Templates that every tool takes alike share a column, so that each column has room for a name. */
function viewMatrix({ templates }: Matrix, style: Style): string {
  if (templates.length === 0) return NO_MATCH;
  const alike = [...Map.groupBy(templates, ({ full, none }) => JSON.stringify([full, none])).values()];
  const columns = alike.map(([first, ...others]) => ({
    ...first,
    title: others.length > 0 ? `${first.id} +${others.length}` : first.id,
    others: others.map(({ id }) => id),
  }));
  const { full, partial, none } = templates[0];
  const rows = [...full, ...partial, ...none].sort().map((
    tool,
  ) => [tool, ...columns.map((column) => markOf(column, tool))]);
  const shared = columns.filter(({ others }) => others.length > 0);
  return sections(
    table(style, ["Tool", ...columns.map(({ title }) => title)], rows),
    shared.map(({ id, others }) => `The same as ${id}: ${others.join(", ")}`).join("\n"),
    "● as written  ○ with a loss, such as its globs  · not at all",
  );
}

function markOf({ full, partial }: Matrix["templates"][number], tool: string): string {
  if (full.includes(tool)) return "●";
  return partial.includes(tool) ? "○" : "·";
}

export const scaffold = operation({
  name: "workspace scaffold",
  summary: "Write a rule scoped to one package, from the template that fits it",
  input: v.strictObject({
    name: required(v.string(), { positional: true, description: "The package's name or folder" }),
    template: optional(v.string(), { description: "Use this template instead" }),
    dryRun,
  }),
  output: scaffoldShape,
  writes: true,
  previews: ({ dryRun }) => Boolean(dryRun),
  async run(input, context) {
    const data = await (await import("../../workspace/templates/scaffold.ts")).scaffoldRule(context, input);
    const what = `${data.path} from the template ${data.template}`;
    return {
      data,
      message: data.written ? `Wrote ${what}. Next: rulesync generate` : `[DRY RUN] Would write ${what}`,
    };
  },
  view: ({ content, written }) => written ? "" : content,
});
