import * as v from "valibot";
import { asData, asStrings, type Data, defined, nonEmpty } from "../../base/data.ts";
import type { Notes, Support } from "../../features/adapter.ts";
import {
  type BlockSchema,
  type Found,
  type Given,
  permissionFile,
  ruleList,
} from "../../features/permissions/file.ts";
import { isOwn } from "../../features/permissions/levels.ts";
import { readEntries } from "../../features/permissions/lists.ts";
import { spaced } from "../../features/permissions/patterns.ts";
import { type Permission, rulesFor, rulesOf } from "../../features/permissions/policy.ts";
import { knownSettings, leaveOut, noteLoosening } from "../../features/permissions/settings.ts";
import { noteDropped, translate } from "../../features/permissions/translate.ts";

const STARTUP_MODES = ["manual", "auto", "yolo"];
const EXTENSION_TRUST = ["ask", "always", "never"];

/** dcode compares a command's first word with each name, and keeps two words for itself. */
function isExecutable(name: string): boolean {
  return /^[^\s*?[\]{}()<>|&;$`'"\\,]{1,255}$/.test(name) && !/^(?:all|recommended)$/i.test(name);
}

function emitDeepagents({ policy, settings }: Given, notes: Notes): Data {
  const all = rulesOf(policy);
  noteDropped(all.filter((rule) => rule.category !== "bash" && isOwn(rule)), notes);
  // `all` also turns off dcode's own check for dangerous commands, so it needs a source that restricts nothing.
  const trustsAll = all.every(({ action }) => action === "allow");
  const nameOf = ({ pattern }: Permission): string => spaced(pattern).trim().split(/\s+/)[0];
  const isEverything = ({ pattern }: Permission): boolean => /^\*+(?: \*)?$/.test(spaced(pattern));
  const { allow } = translate(rulesFor(policy, "bash"), {
    write(rule) {
      if (rule.action !== "allow") return undefined;
      return isEverything(rule) && trustsAll ? "all" : isExecutable(nameOf(rule)) ? nameOf(rule) : undefined;
    },
    reach: (rule) => isEverything(rule) ? "*" : `${nameOf(rule)} *`,
  }, notes);
  const tables = leaveOut(
    knownSettings(settings, ["startup", "extensions", "mcp"], notes),
    ["startup.recent", "mcp.enabled_project_server_approvals"],
    "the tool records approvals there itself",
    notes,
  );
  noteLoosening(tables, {
    "startup.mode": (mode) => mode !== "manual",
    "extensions.trust": (trust) => trust === "always",
    "extensions.extra_paths": () => true,
  }, notes);
  const list = allow.includes("all") ? ["all"] : nonEmpty(allow.sort());
  return { shell: list && { allow_list: list }, ...tables };
}

/** dcode takes a list, or one text with commas. */
function namesOf(value: unknown): string[] {
  return asStrings(typeof value === "string" ? value.split(",") : value).map((name) => name.trim()).filter(
    Boolean,
  );
}

function ingestDeepagents(file: Data, notes: Notes): Found {
  const list = asData(file.shell).allow_list;
  const names = namesOf(list);
  const hasAll = names.some((name) => name.toLowerCase() === "all");
  // dcode ignores the whole list when it holds anything but text, or `all` beside a name.
  const isIgnored = (hasAll && names.length > 1) ||
    (Array.isArray(list) && asStrings(list).length < list.length);
  const rules = readEntries(names, "allow", (name) => {
    if (isIgnored || !(hasAll || isExecutable(name))) return undefined;
    return { category: "bash", pattern: hasAll ? "*" : name };
  }, notes);
  const [startup, extensions] = [asData(file.startup), asData(file.extensions)];
  const flag = (value: unknown): boolean | undefined => typeof value === "boolean" ? value : undefined;
  const disabled = asData(file.mcp).disabled_project_servers;
  return {
    rules,
    settings: {
      startup: nonEmpty(defined({
        mode: STARTUP_MODES.find((mode) => mode === startup.mode),
        yolo_switcher: flag(startup.yolo_switcher),
        read_project_dotenv: flag(startup.read_project_dotenv),
      })),
      extensions: nonEmpty(defined({
        enabled: flag(extensions.enabled),
        trust: EXTENSION_TRUST.find((trust) => trust === String(extensions.trust).trim().toLowerCase()),
      })),
      mcp: disabled === undefined ? undefined : { disabled_project_servers: namesOf(disabled) },
    },
  };
}

export const permissions: Support<"permissions"> = (at) => {
  if (!at.global) return undefined;
  const table = (entries: v.ObjectEntries): BlockSchema => v.partial(v.looseObject(entries));
  return permissionFile(at, {
    path: `${at.dir}/config.toml`,
    // The allow list is one entry, since `all` must stand alone in it.
    claim: { collections: [ruleList(["mcp", "disabled_project_servers"], "deny")] },
    schema: table({
      startup: table({
        mode: v.picklist(STARTUP_MODES),
        yolo_switcher: v.boolean(),
        read_project_dotenv: v.boolean(),
      }),
      extensions: table({ enabled: v.boolean(), trust: v.picklist(EXTENSION_TRUST) }),
      mcp: table({ disabled_project_servers: v.array(v.string()) }),
    }),
    emit: emitDeepagents,
    ingest: ingestDeepagents,
  });
};
