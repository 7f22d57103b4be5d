import type { FeatureName } from "../../src/config/features.ts";
import { bind, type Binding } from "../../src/engine/emit.ts";
import { createContext } from "../../src/host/context.ts";
import { memoryTree } from "../../src/host/tree.ts";
import type { Target } from "../../src/targets/target.ts";

const context = createContext({ cwd: "/project", os: "linux", home: () => "/~", env: () => undefined });

/** The project's adapter and the global one. */
export function bindingsOf(target: Target, feature: FeatureName): (Binding | undefined)[] {
  return [false, true].map((global) =>
    bind({ context, global, settings: {}, treeAt: (root) => memoryTree({}, root) }, {
      target,
      feature,
      root: "/project",
      options: {},
    })
  );
}
