import { findHidden } from "../../base/hidden.ts";
import { childOf, parentOf } from "../../base/paths.ts";
import { findCredentialsInText } from "../../features/credentials.ts";
import { findCredentials } from "../../features/mcp/credentials.ts";
import { CONFLICT_HINT, findConflict } from "../../formats/conflicts.ts";
import { type Diagnostic, sourceWarning } from "./diagnostic.ts";
import { slipIn, type SourceFile } from "./sources.ts";

/** A source's own text, or that of a file beside a skill. */
export interface SourceText {
  source: SourceFile;
  /** In the source's tree. */
  path: string;
  file: string;
  text: string;
  isMarkdown: boolean;
}

/** A larger attachment is data, which no model reads whole. */
const MOST_ATTACHMENT_BYTES = 1024 * 1024;
const utf8 = new TextDecoder();

export function textsOf(source: SourceFile): SourceText[] {
  const { tree, path, file, text, item } = source;
  const readable = (item?.files ?? []).filter(({ content }) =>
    content.length <= MOST_ATTACHMENT_BYTES && !content.includes(0)
  );
  const attached = readable.map(({ path: below, content }) => {
    const own = childOf(parentOf(path), below);
    return {
      source,
      path: own,
      file: tree.label(own),
      text: utf8.decode(content),
      isMarkdown: /\.md$/i.test(own),
    };
  });
  return [{ source, path, file, text, isMarkdown: item !== undefined }, ...attached];
}

/** What must not be in any text that a model reads or a repository holds. */
export function checkText(text: SourceText): Diagnostic[] {
  return [...hiddenText(text), ...text.source.isInstalled ? [] : [...credentials(text), ...conflict(text)]];
}

function hiddenText({ file, text }: SourceText): Diagnostic[] {
  const hidden = findHidden(text);
  if (!hidden) return [];
  return [sourceWarning(file, hidden, {
    code: "hidden-unicode",
    reason: `The file holds ${hidden.summary}, which a model reads and a reviewer does not see`,
    hint: "Remove them",
  })];
}

/** What is not refused when it is read: a marker that was left behind, and a conflict in an attachment. */
function conflict({ file, text, isMarkdown }: SourceText): Diagnostic[] {
  const found = findConflict(text, { isMarkdown });
  if (!found) return [];
  const reason = "The file holds a marker of a merge conflict";
  return [sourceWarning(file, found, { code: "merge-conflict", reason, hint: CONFLICT_HINT })];
}

function credentials({ source, file, text }: SourceText): Diagnostic[] {
  const code = "literal-credential";
  const servers = source.feature === "mcp" ? findCredentials(source.data) : [];
  const inServers = servers.map(({ server, path, variable }) =>
    slipIn(source, {
      code,
      path,
      reason: `The server "${server}" holds a literal credential`,
      hint: `Write \${${variable}} there, and set that variable`,
    })
  );
  const elsewhere = findCredentialsInText(text).filter(({ line }) =>
    !inServers.some((known) => known.line === line)
  );
  return [
    ...inServers,
    ...elsewhere.map((found) =>
      sourceWarning(file, found, {
        code,
        reason: `This line holds what looks like a literal ${found.kind}`,
        hint: "Name an environment variable in its place, and revoke it if it was ever shared",
      })
    ),
  ];
}
