import {
  asData,
  asText,
  childOf,
  type Data,
  isData,
  nameOf,
  nonEmpty,
  omit,
  type Place,
  readData,
} from "../kit.ts";

// Since 0.56, Takt may take its providers from runtime.yaml, and then refuses provider options in config.yaml.

const RUNTIME_FILE = ".takt/runtime.yaml";

const isFilled = (value: unknown): boolean => Object.keys(value ?? {}).length > 0;

/** The names of the profiles that a value assigns, at any depth. */
function profilesIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return isData(value) || Array.isArray(value) ? Object.values(value).flatMap(profilesIn) : [];
}

/** Without what only companion reviewers use, which Takt ignores while they are off. */
function withoutCompanions(provider: Data): Data {
  const profiles = asData(provider.profiles);
  const reached = (from: unknown): Set<string> => {
    const names = new Set(profilesIn(from));
    for (const name of names) {
      for (const parent of profilesIn(asData(profiles[name]).extends)) names.add(parent);
    }
    return names;
  };
  const sets = [provider, ...Object.values(asData(provider.assignments)).map(asData)];
  const strip = (set: Data): Data => ({ ...set, targets: omit(asData(set.targets), ["companions"]) });
  const used = reached(sets.map((set) => omit(strip(set), ["profiles", "assignments"])));
  const idle = [...reached(sets.map((set) => asData(set.targets).companions))].filter((name) =>
    !used.has(name)
  );
  return { ...strip(provider), profiles: omit(profiles, idle), assignments: sets.slice(1).map(strip) };
}

/** The `provider` section that Takt would use, or nothing while it assigns nothing. */
export function runtimeProvider(at: Place, layers: "own" | "all"): Data | undefined {
  const paths = layers === "all" && !at.global
    ? [childOf(at.home(), RUNTIME_FILE), RUNTIME_FILE]
    : [childOf(at.dir, nameOf(RUNTIME_FILE))];
  const files = paths.map((path) => readData(at.tree, path));
  const sections = files.map((file) => asData(file.provider));
  const union = (key: string): Data => Object.assign({}, ...sections.map((section) => asData(section[key])));
  const merged = {
    ...Object.assign({}, ...sections),
    profiles: union("profiles"),
    assignments: union("assignments"),
  };
  const switches = files.map((file) => asData(file.companion).enabled);
  const provider = switches.includes(true) && !switches.includes(false) ? merged : withoutCompanions(merged);
  const assigns = (set: unknown): boolean =>
    isFilled(asData(set).defaults) || Object.values(asData(asData(set).targets)).some(isFilled);
  const isActive = assigns(provider) || isFilled(provider.profiles) || isFilled(provider.auto_routing) ||
    Object.values(provider.assignments as object).some(assigns);
  return isActive ? provider : undefined;
}

export function activeProvider(config: Data, runtime: Data | undefined): string {
  const profile = asData(runtime?.profiles)[asText(asData(runtime?.defaults).profile) ?? ""];
  const configured = Object.keys(asData(config.provider_profiles));
  // A lone `claude` is from before 0.68, when that was the default.
  const implied = configured.length === 1 && configured[0] !== "claude" ? configured[0] : "claude-sdk";
  return asText(asData(profile).provider) ?? asText(config.provider) ?? implied;
}

/** Each profile's options, by its provider. */
export function runtimeOptions(runtime: Data | undefined): Data[] {
  return Object.values(asData(runtime?.profiles)).map(asData).flatMap(({ provider, options }) =>
    typeof provider === "string" && nonEmpty(asData(options)) ? [{ [provider]: options }] : []
  );
}
