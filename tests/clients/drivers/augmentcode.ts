export default {
  name: "Auggie",
  target: "augmentcode",
  package: "@augmentcode/auggie@0.36.0",
  program: ".bin/auggie",
  env: { AUGMENT_DISABLE_AUTO_UPDATE: "1" },
  wantsLogin: true,
  listsRules: true,
  only: [
    "Another rule loads",
    "A rule in a subfolder loads",
    "A skill is offered",
    "A disabled server stays off",
    "servers",
  ],
  skips: [{ checks: ["`rulesync mcp` connects"], because: "it lists no server's tools" }],
  // Listing the tools starts the servers.
  start: () => ({ listings: ["rules", "command", "tools"].map((kind) => ["auggie", kind, "list"]) }),
  calls: {},
};
