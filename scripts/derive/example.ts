// The README's first screen: a real run on a small source.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "pathe";
import { inScratchFolder, run } from "../build/run.ts";

const SOURCE = ".rulesync/rules/tests.md";
const FILES = {
  "rulesync.jsonc": '{ "targets": ["claudecode", "copilot", "cursor"], "features": ["rules"] }\n',
  [SOURCE]: '---\nglobs: ["**/*.test.ts"]\n---\nTest through the public API.\n',
};
const OUTPUTS = [
  ".claude/rules/tests.md",
  ".github/instructions/tests.instructions.md",
  ".cursor/rules/tests.mdc",
];

export function example(): Promise<string> {
  return inScratchFolder(async (cwd) => {
    for (const [path, text] of Object.entries(FILES)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const said = await run(Deno.execPath(), ["run", "-A", resolve("cli.ts"), "generate"], { cwd });
    const shown = (path: string): string => `$ cat ${path}\n${readFileSync(join(cwd, path), "utf8")}`;
    const steps = [...Object.keys(FILES).map(shown), `$ rulesync generate\n${said}\n`, ...OUTPUTS.map(shown)];
    return `\`\`\`console\n${steps.join("\n")}\`\`\``;
  });
}
