import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "pathe";
import { random } from "../../tests/support/random.ts";

export interface Shape {
  rules: number;
  commands: number;
  subagents: number;
  skills: number;
  targets: string[];
}

export type Files = Record<string, string>;

const WORDS =
  "cache queue ledger invoice tenant schema token window budget search locale audit router upload mailer"
    .split(" ");

/** A project of the given shape. The seed decides its words, lengths and frontmatter. */
export function sourceTree({ rules, commands, subagents, skills, targets }: Shape, seed: number): Files {
  const { int, pick, chance } = random(seed);
  const words = (least: number, more: number): string =>
    Array.from({ length: least + int(more) }, () => pick(WORDS)).join(" ");
  const body = (): string =>
    `# ${words(2, 3)}\n\n${
      Array.from({ length: 5 + int(30) }, () => `- Keep the ${words(6, 10)}.`).join("\n")
    }\n`;
  const description = (): string =>
    pick([`description: ${words(3, 8)}`, `description: "${words(2, 4)}: ${words(3, 16)}"`]);
  const markdown = (...lines: (string | false)[]): string =>
    `---\n${lines.filter(Boolean).join("\n")}\n---\n\n${body()}`;
  const globs = (): string =>
    pick([
      `globs: ["src/${pick(WORDS)}/**/*.{ts,tsx}"]`,
      `globs:\n  - "**/*.${pick(["go", "py"])}"\n  - ${pick(WORDS)}/**`,
    ]);
  const files: Files = {};
  const add = (amount: number, write: (name: string, index: number) => void): void => {
    for (let index = 0; index < amount; index++) write(`${pick(WORDS)}-${index}`, index);
  };
  add(rules, (name, index) => {
    const root = index === 0 && "root: true";
    files[`rules/${name}.md`] = markdown(
      root,
      'targets: ["*"]',
      description(),
      !root && chance(0.7) && globs(),
    );
  });
  add(commands, (name) => {
    files[`commands/${name}.md`] = markdown('targets: ["*"]', description());
  });
  add(subagents, (name) => {
    const shared = [`name: ${name}`, 'targets: ["*"]', description()];
    files[`subagents/${name}.md`] = markdown(...shared, chance() && "claudecode:\n  model: inherit");
  });
  add(skills, (name) => {
    files[`skills/${name}/SKILL.md`] = markdown(`name: ${name}`, description());
    files[`skills/${name}/references/notes.md`] = body();
    files[`skills/${name}/examples.md`] = body();
  });
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  files["mcp.jsonc"] = json({
    mcpServers: {
      local: { command: "server", args: [pick(WORDS)] },
      remote: { type: "http", url: "https://example.com/mcp" },
    },
  });
  files["hooks.jsonc"] = json({
    version: 1,
    hooks: {
      postToolUse: [{ matcher: "Write|Edit", command: "make format" }],
      stop: [{ command: "make test" }],
    },
  });
  files["permissions.jsonc"] = json({
    permission: {
      bash: { "git status": "allow", "npm run *": "allow", "rm -rf *": "deny" },
      read: { ".env": "deny" },
    },
  });
  const features = ["rules", "commands", "subagents", "skills", "mcp", "hooks", "permissions"];
  return {
    "rulesync.jsonc": json({ targets, features }),
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`.rulesync/${path}`, text])),
  };
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** A small project whose packages each have a source tree, with the same names in all. */
export function packageTrees(packages: number, targets: string[], seed: number): Files {
  const shape = { rules: 3, commands: 1, subagents: 0, skills: 1, targets };
  const files = sourceTree(shape, seed);
  files["rulesync.jsonc"] = JSON.stringify({
    ...JSON.parse(files["rulesync.jsonc"]),
    packages: ["packages/*"],
  });
  const { "rulesync.jsonc": _, ...sources } = sourceTree(shape, seed + 1);
  const hooks = JSON.stringify({ hooks: { stop: [{ command: "./lint.sh" }] } });
  for (let index = 0; index < packages; index++) {
    const own = { ...sources, ".rulesync/hooks.jsonc": hooks };
    for (const [path, text] of Object.entries(own)) files[`packages/p${index}/${path}`] = text;
  }
  return files;
}
