import { defineTarget } from "./kit.ts";
import qoder from "./qoder.ts";

export default defineTarget({
  ...qoder,
  id: "qodercn",
  name: "Qoder CN",
  // It shares a project's files with Qoder, and so its blocks.
  block: "qoder",
  ignoresOwnBlock: "rules commands subagents mcp hooks",
  dir: { project: ".qoder", global: ".qoder-cn" },
  ignore: undefined,
  // The two editions have separate settings, so an import must not set Qoder's.
  permissions: { ...qoder.permissions, settings: { ...qoder.permissions!.settings, imports: [] } },
});
