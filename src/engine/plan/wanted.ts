import type { ContainerKind } from "./members.ts";

// What a run wants in one shared file, as a tree. `active` is false for what only a tool outside the run
// wants: it stays as it is, and is not added.

export interface Leaf {
  value: unknown;
  active: boolean;
  group?: number;
}

export interface Branch {
  kind: ContainerKind;
  members: Map<string, Leaf | Branch>;
  active: boolean;
}
