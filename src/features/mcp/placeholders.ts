// An editor fills in some names itself. They look like variables, but are not in any tool's environment.
import type { Writing } from "./dialect.ts";
import type { Server } from "./schema.ts";
import { mapStrings } from "./variables.ts";

const PLACEHOLDER =
  /\$\{(input:([^${}]+)|workspace(?:Folder(?:Basename)?|Root)|userHome|pathSeparator|cwd|\/)\}/g;

const PORTABLE: Readonly<Record<string, string>> = {
  "workspaceFolder": ".",
  "workspaceRoot": ".",
  "cwd": ".",
  "userHome": "${HOME}",
  "pathSeparator": "/",
  "/": "/",
};

const RELATIVE = "Has no ${workspaceFolder}, so it becomes the folder where the tool starts these servers";
const UNFILLED = "Does not fill in an editor's placeholder, so it stays plain text in these servers";

function variableFor(input: string): string {
  return input.replace(/(?<=[a-z])(?=[A-Z])|\W+|^(?=\d)/g, "_").toUpperCase();
}

/** `fills` are the placeholders that the tool has itself. `input` stands for every `${input:id}`. */
export function withoutPlaceholders(
  server: Server,
  fills: readonly string[],
  report: Writing["report"],
): Server {
  // A relative path starts at the server's own folder.
  const startsElsewhere = server.cwd &&
    !/^(?:\.|\$\{workspace(?:Folder|Root)\})\/?$/.test(String(server.cwd));
  return mapStrings(
    server,
    (text, [key, name]) =>
      text.replace(PLACEHOLDER, (whole, placeholder: string, input?: string) => {
        if (fills.includes(input ? "input" : placeholder)) return whole;
        if (input) {
          // Under its own name, a variable reaches the server in every tool.
          const variable = key === "env" && whole === text ? String(name) : variableFor(input);
          report(
            "notice",
            `Cannot ask for ${whole}, so set ${variable} in the environment for these servers`,
          );
          return `\${${variable}}`;
        }
        const portable = PORTABLE[placeholder];
        if (!portable || (portable === "." && startsElsewhere && key !== "cwd")) {
          report("dropped", UNFILLED);
          return whole;
        }
        if (portable === ".") report("notice", RELATIVE);
        return portable;
      }),
  );
}
