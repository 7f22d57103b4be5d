import { defineTarget } from "./kit.ts";
import { rooPermissions } from "./permissions/roo.ts";
import roo from "./roo.ts";

// A fork that reads Roo's files. Only the extension's name in VS Code's settings differs.
export default defineTarget({
  ...roo,
  id: "zoocode",
  name: "Zoo Code",
  status: undefined,
  permissions: { global: false, adapter: (at) => rooPermissions(at, "zoo-code") },
});
