import { defineTarget } from "./kit.ts";
import roo from "./roo.ts";

// A fork that reads Roo's files. Only the extension's name in VS Code's settings differs.
export default defineTarget({
  ...roo,
  id: "zoocode",
  name: "Zoo Code",
  status: undefined,
  permissions: {
    ...roo.permissions,
    lists: { allow: ["zoo-code.allowedCommands"], deny: ["zoo-code.deniedCommands"] },
  },
});
