import * as v from "valibot";
import { count } from "../../base/words.ts";
import { operation, optional } from "../operation.ts";
import { configPath } from "../sync/fields.ts";

const diagnostic = v.object({
  severity: v.picklist(["error", "warning", "info"]),
  code: v.string(),
  file: v.string(),
  message: v.string(),
  hint: v.optional(v.string()),
  line: v.optional(v.number()),
  column: v.optional(v.number()),
});

export const doctor = operation({
  name: "doctor",
  summary: "Check the config and the sources",
  input: v.strictObject({
    configPath,
    strict: optional(v.boolean(), { description: "Fail on warnings too" }),
  }),
  output: v.object({
    diagnostics: v.array(diagnostic),
    summary: v.object({ errors: v.number(), warnings: v.number(), infos: v.number() }),
    passed: v.boolean(),
  }),
  writes: false,
  async run(input, context) {
    const { diagnoseAll } = await import("../../workspace/doctor/mod.ts");
    const data = await diagnoseAll(context, input);
    const { errors, warnings } = data.summary;
    const message = errors + warnings > 0
      ? `Found ${count(errors, "error")} and ${count(warnings, "warning")}`
      : "No problems found";
    return data.passed
      ? { data, message }
      : { data, failure: { code: "DOCTOR_FAILED", message, details: { ...data } } };
  },
  view: ({ diagnostics }, { red, yellow, cyan, dim }) =>
    diagnostics.map(({ severity, code, file, line, column, message, hint }) => {
      const place = [file, line, column].filter(Boolean).join(":");
      const level = { error: red, warning: yellow, info: cyan }[severity](severity);
      return `${place}: ${level}: ${message} ${dim(`[${code}]`)}${hint ? `\n  ${hint}` : ""}`;
    }).join("\n"),
});
