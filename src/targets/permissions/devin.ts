import { pick } from "../../base/data.ts";
import type { Place, Support } from "../../features/adapter.ts";
import {
  fitsWordPrefix,
  notingUnmatched,
  patternOfPrefix,
  withArguments,
  wordPrefix,
} from "../../features/permissions/commands.ts";
import { ruleList } from "../../features/permissions/file.ts";
import { toolNames } from "../../features/permissions/levels.ts";
import { actionLists, formatCall, parseCall, ruleLists } from "../../features/permissions/lists.ts";
import { bareHost, covers, hostOf, isCatchAll } from "../../features/permissions/patterns.ts";
import { ALL_TOOLS, type Permission } from "../../features/permissions/policy.ts";
import {
  GLOBAL_ONLY,
  isOn,
  knownSettings,
  leaveOut,
  noteLoosening,
} from "../../features/permissions/settings.ts";

const configDir = (at: Place): string => at.global ? ".config/devin" : ".devin";

const DEVIN_SCOPES = toolNames({
  bash: "Exec",
  read: "Read",
  write: "Write",
  edit: "Write",
  webfetch: "Fetch",
  websearch: "web_search",
});

function writeDevinRule({ category, pattern, action }: Permission): string | undefined {
  const scope = DEVIN_SCOPES.toolOf(category);
  if (category === ALL_TOOLS) return undefined;
  if (isCatchAll(pattern)) return category === "bash" ? scope : formatCall(scope, pattern);
  if (category === "bash") return `Exec(${wordPrefix(pattern)})`;
  // A search has no matcher, so a restriction takes in every search.
  if (category === "websearch") return action === "allow" ? undefined : scope;
  if (category !== "webfetch" || pattern.includes("://")) return formatCall(scope, pattern);
  const { host, whole } = hostOf(pattern);
  return whole ? `Fetch(domain:${host})` : `Fetch(*://${bareHost(pattern)})`;
}

/** An ask gives way to an allowed command that is as long or longer. */
function holdsInDevin(restriction: Permission, allow: Permission): boolean {
  if (restriction.category !== "bash") return true;
  const [outer, inner] = [restriction, allow].map(({ pattern }) => patternOfPrefix(wordPrefix(pattern)));
  return fitsWordPrefix(restriction.pattern) &&
    (restriction.action === "deny" || !covers(outer, inner, "command"));
}

export const permissions: Support<"permissions"> = (at) =>
  notingUnmatched(
    at,
    ({ category, pattern }) => category !== "bash" || fitsWordPrefix(pattern),
    ruleLists(at, {
      path: `${configDir(at)}/config.json`,
      lists: actionLists(),
      sorted: true,
      spread: ["bash", "read", "edit", "webfetch"],
      folds: { edit: "write" },
      write: writeDevinRule,
      holds: holdsInDevin,
      reach: withArguments,
      stops: ({ pattern }) => pattern,
      read(entry) {
        const call = parseCall(entry);
        if (!call) return undefined;
        if (call.tool === "ExecExact" || call.tool === "exec") {
          return { category: "bash", pattern: call.pattern };
        }
        const pattern = call.tool === "Exec" ? patternOfPrefix(call.pattern) : call.pattern;
        return { category: DEVIN_SCOPES.categoryOf(call.tool), pattern };
      },
      settings: {
        emit(block, notes) {
          const settings = leaveOut(
            knownSettings(block, ["sandbox"], notes),
            at.global ? [] : ["sandbox"],
            GLOBAL_ONLY,
            notes,
          );
          noteLoosening(settings, {
            "sandbox.network_mode": (mode) => mode !== "limited",
            "sandbox.allowed_domains": () => true,
            "sandbox.excluded.allow": isOn,
            "sandbox.excluded.ask": isOn,
          }, notes);
          return settings;
        },
        ingest: (file) => pick(file, ["sandbox"]),
      },
      claim: {
        dedicated: at.global,
        collections: [
          ruleList(["sandbox", "denied_domains"], "deny"),
          ruleList(["sandbox", "excluded", "deny"], "deny"),
        ],
      },
    }),
  );
