import {
  type Check,
  markdownFiles,
  parseData,
  pick,
  splitPrompt,
  stringifyData,
  type Support,
} from "../kit.ts";
import { hermesPlugin } from "./plugin.ts";

const CHECK_FIELDS = ["description", "severity", "tools"];

const CHECKS_PROGRAM = String
  .raw`"""Written by Rulesync: holds a coding turn open, once, for the review checks."""

import json
from pathlib import Path

CHECKS = Path(__file__).resolve().parent / "checks"


def describe(check):
    lines = ["## " + check["slug"]]
    if check.get("severity"):
        lines.append("Severity: " + check["severity"])
    if check.get("tools"):
        lines.append("Look with: " + ", ".join(check["tools"]))
    lines.extend(filter(None, [check.get("description"), check.get("body")]))
    return "\n".join(lines)


def pre_verify(coding=False, attempt=0, changed_paths=None, **_):
    checks = [json.loads(path.read_text(encoding="utf-8")) for path in sorted(CHECKS.glob("*.json"))]
    is_first_try_at_an_edit = coding and changed_paths and not attempt
    if not (checks and is_first_try_at_an_edit):
        return None
    changes = "\n".join("- " + str(path) for path in changed_paths)
    opening = "Before you finish, apply each check below to these changes and fix what it finds:\n"
    return {"action": "continue", "message": "\n\n".join([opening + changes, *map(describe, checks)])}


def register(ctx):
    ctx.register_hook("pre_verify", pre_verify)
`;

export const checks: Support<"checks"> = (at) => {
  const plugin = hermesPlugin(at, {
    name: "rulesync-checks",
    description: "Asks for the review checks before a coding turn ends.",
    program: CHECKS_PROGRAM,
    marked: true,
  });
  const specs = markdownFiles<Check>(at, {
    dir: `${plugin.dir}/checks`,
    suffix: ".json",
    render: ({ item, stem }) =>
      stringifyData({ slug: stem, ...pick(item.frontmatter, CHECK_FIELDS), body: item.body }, "json"),
    parse({ text, source }) {
      const { frontmatter, body } = splitPrompt(parseData(text, "json", source), "body", source);
      return { frontmatter: { targets: ["*"], ...pick(frontmatter, CHECK_FIELDS) }, body };
    },
  });
  return {
    ...specs,
    claims: plugin.claims,
    emit: (items, notes) => items.length > 0 ? [...specs.emit(items, notes), ...plugin.artifacts()] : [],
  };
};
