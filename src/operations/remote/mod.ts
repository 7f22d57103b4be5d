import type { Operation } from "../operation.ts";
import { add } from "./add.ts";
import { fetch } from "./fetch.ts";
import { install } from "./install.ts";
import { releaseNotes } from "./release-notes.ts";
import { remove } from "./remove.ts";
import { update } from "./update.ts";

export const remoteOperations: Operation[] = [add, remove, install, fetch, releaseNotes, update];
