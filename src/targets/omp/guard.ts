import { type OwnCode, permissionRules, permissionsGuard, SILENT } from "../kit.ts";

export const GUARDED = ["read", "edit", "write"];

const EXTENSION = `export default function (pi) {
  pi.on("tool_call", async ({ toolName, input = {} }, ctx = {}) => {
    const named = [input.paths ?? input.path ?? "."].flat().map((path) => String(path).replace(/^@/, ""));
    // A path may end in a selector, such as ":10-20".
    const files = [...named, ...named.map((path) => path.replace(/(?<=..):[^/\\\\\\\\]*$/, ""))];
    const calls = new Map([
      ["read", { read: files }],
      ["grep", { read: files }],
      ["edit", { edit: files }],
      ["apply_patch", { edit: files, write: files }],
      ["write", { edit: files, write: files }],
    ]);
    const rule = judge(calls.get(toolName) ?? {}, ctx.cwd);
    if (!rule) return;
    if (rule.action === "deny") return { block: true, reason: "Denied by the rule " + rule.text };
    const isAllowed = ctx.hasUI && await ctx.ui.confirm("Allow " + toolName + "?", named.join(", "));
    if (!isAllowed) return { block: true, reason: "Not approved, as the rule " + rule.text + " requires" };
  });
}
`;

/** Its settings know no paths and approve everything by default, so an extension enforces the rules for files. */
export const withGuard: OwnCode<"permissions"> = (at, declared) => {
  const settings = permissionRules(at, declared);
  const path = `${at.dir}/extensions/rulesync-permissions.ts`;
  const guard = { path, program: EXTENSION, only: GUARDED };
  return {
    ...settings,
    claims: [...settings.claims, { kind: "file", path }],
    emit: (
      source,
      context,
    ) => [...settings.emit(source, context), ...permissionsGuard(at, guard, source, SILENT)],
  };
};
