import { defineTarget } from "./kit.ts";

export default defineTarget({
  id: "codebuddy",
  name: "CodeBuddy Code",
  dir: { project: ".codebuddy", global: ".codebuddy", globalEnv: "CODEBUDDY_CONFIG_DIR" },
  alsoIgnored: { rules: ["{dir}/CODEBUDDY.md"] },
  importsHome: "rules",
  rules: {
    root: "CODEBUDDY.md",
    rootName: "CODEBUDDY",
    fallbacks: ["{dir}/CODEBUDDY.md"],
    personal: ["CODEBUDDY.local.md", "{dir}/CODEBUDDY.local.md"],
    folder: "{dir}/rules",
    frontmatter: {
      keys: "description enabled alwaysApply paths",
      globs: "paths",
      everything: {},
      // It defaults to true, which overrides `paths`.
      limited: { alwaysApply: false },
      imports: "paths alwaysApply enabled description",
    },
  },
});
