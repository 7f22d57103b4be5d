import { type OwnCode, permissionRules, permissionsGuard, quietOnRules } from "../kit.ts";

const EXTENSION = `export default function (pi) {
  pi.on("tool_call", async ({ toolName, input = {} }, ctx = {}) => {
    const files = [String(input.path ?? ".").replace(/^@/, "")];
    const calls = new Map([
      ["bash", { bash: [input.command] }],
      ["powershell", { bash: [input.command] }],
      ["read", { read: files }],
      ["grep", { read: files }],
      ["edit", { edit: files }],
      ["write", { edit: files, write: files }],
    ]);
    const rule = judge(calls.get(toolName) ?? {}, ctx.cwd);
    if (!rule) return;
    if (rule.action === "deny") return { block: true, reason: "Denied by the rule " + rule.text };
    const isAllowed = ctx.hasUI && await ctx.ui.confirm("Allow " + toolName + "?", input.command ?? files[0]);
    if (!isAllowed) return { block: true, reason: "Not approved, as the rule " + rule.text + " requires" };
  });
}
`;

/** Pi has no permission rules, so an extension enforces them. */
export const withGuard: OwnCode<"permissions"> = (at, declared) => {
  const settings = quietOnRules(at, permissionRules(at, declared));
  const path = `${at.dir}/extensions/rulesync-permissions.ts`;
  const guard = {
    path,
    program: EXTENSION,
    only: "bash read edit write",
    actions: ["allow", "ask", "deny"] as const,
  };
  return {
    ...settings,
    claims: [...settings.claims, { kind: "file", path }],
    emit: (source, context) => [
      ...settings.emit(source, context),
      ...permissionsGuard(at, guard, source, context),
    ],
  };
};
