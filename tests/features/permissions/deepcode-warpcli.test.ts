// Each evaluator follows its tool's own matching: DeepCode's from its source, Warp's from its manual.
import { assertNeverLooser, wildcard } from "./harness.ts";

function deepcode({ file }, category, call) {
  const [tool, subject] = category === "webfetch" ? ["web_fetch", `url=https://${call}/`] : [category, call];
  const literals = (pattern) => pattern.replace(/[*?]/g, "").length;
  return Object.entries(file.security?.permissions?.[tool] ?? {})
    .toSorted(([a], [b]) => literals(a) - literals(b))
    .findLast(([pattern]) => wildcard(pattern, subject, "."))?.[1];
}

function warpcli({ file }, _category, call) {
  const profile = file.agents?.execution_profiles?.default ?? {};
  const hits = (list = []) => list.some((expression) => new RegExp(expression).test(call));
  if (hits(profile.command_denylist)) return "deny";
  return hits(profile.command_allowlist) && "allow";
}

Deno.test("deepcode never allows what the source restricts", () =>
  assertNeverLooser("deepcode", ["bash", "read", "edit", "write", "webfetch"], deepcode, { seeds: 300 }));

Deno.test("warpcli never allows what the source restricts", () =>
  assertNeverLooser("warpcli", ["bash"], warpcli, { global: true }));
