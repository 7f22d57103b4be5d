import {
  type Artifact,
  asStrings,
  type Claim,
  type Place,
  readData,
  RulesyncError,
  stringifyData,
  valueAt,
  withDir,
} from "../kit.ts";
import { CONFIG, profileDir } from "./profile.ts";

interface PluginSpec {
  name: string;
  description: string;
  /** Fixed Python: the user's text reaches it only through data files. */
  program: string;
  /** Its folder holds a file that marks it as generated. */
  marked?: boolean;
}

interface Plugin {
  dir: string;
  claims: Claim[];
  /** The plugin's own files, and its entry in the profile's list of enabled plugins. */
  artifacts(): Artifact[];
}

export function hermesPlugin(at: Place, { name, description, program, marked }: PluginSpec): Plugin {
  const dir = `${at.dir}/plugins/${name}`;
  const config = withDir(CONFIG, profileDir(at));
  return {
    dir,
    claims: [
      { kind: "folder", path: dir },
      {
        kind: "shared",
        path: config,
        collections: [{ at: ["plugins", "enabled"], kind: "list", additive: true }],
      },
    ],
    artifacts() {
      const settings = readData(at.tree, config);
      if (asStrings(valueAt(settings, ["plugins", "disabled"])).includes(name)) {
        throw new RulesyncError(`The plugin ${name} is listed in plugins.disabled`, {
          file: at.tree.label(config),
          hint: "Remove it from that list, or leave this feature out for hermesagent",
        });
      }
      const manifest = stringifyData({ name, version: "1.0.0", description }, "yaml");
      return [
        { path: `${dir}/plugin.yaml`, content: manifest },
        { path: `${dir}/__init__.py`, content: program },
        ...marked ? [{ path: `${dir}/.rulesync-owned`, content: "Rulesync writes this folder.\n" }] : [],
        { path: config, data: { plugins: { enabled: [name] } } },
      ];
    },
  };
}
