// Rewrites the snapshots of the named tools, or of all. Read the diff before you commit it.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolveTargets } from "../../src/engine/names.ts";
import { TARGETS } from "../../src/targets/mod.ts";
import { snapshotOf, snapshotPath } from "./snapshot.ts";

const targets = Deno.args.length > 0 ? resolveTargets(Deno.args) : TARGETS;
const pages = targets.map((target) => [target.id, snapshotOf(target)]);
const folder = new URL(".", snapshotPath("any"));
if (Deno.args.length === 0) rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const [id, page] of pages) writeFileSync(snapshotPath(id), page);
