import { Buffer } from "node:buffer";
import { conflictSides } from "../formats/conflict-sides.ts";
import { decodeText, toBytes, type Tree } from "../host/tree.ts";
import type { Stage } from "./emit.ts";

/** Some adapters read the settings that they add to. Of a conflicted file they see our side: the planner settles it. */
export function unconflicted(stage: Stage): Stage {
  const trees = new Map<string, Tree>();
  return { ...stage, treeAt: (root) => trees.getOrInsertComputed(root, () => ourSideOf(stage.treeAt(root))) };
}

function ourSideOf(tree: Tree): Tree {
  return {
    ...tree,
    bytes(path) {
      const bytes = tree.bytes(path);
      if (!bytes || !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes("<<<<<<<")) {
        return bytes;
      }
      const [ours] = conflictSides(decodeText(bytes, tree.label(path))) ?? [];
      return ours === undefined ? bytes : toBytes(ours);
    },
  };
}
