import { fileURLToPath } from "node:url";
import { asData, asList } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { fromSystem, parentOf, resolve } from "../../base/paths.ts";
import type { Context } from "../../host/context.ts";
import { realLocation } from "../../host/links.ts";
import { SYSTEM } from "../../host/storage.ts";
import type { ServerOptions } from "./options.ts";

/** Where one call runs. */
interface Place {
  cwd: string;
  boundary: string[];
  /** Without a project, `cwd` is the home folder. */
  hasProject: boolean;
}

/** The folders that the server works in. Only whoever starts it can widen them: nothing in a checkout is read for it. */
export class Folders {
  readonly #context: Context;
  readonly #project: string | undefined;
  readonly #allowed: readonly string[];

  constructor({ cwd, allowPath = [] }: ServerOptions, context: Context) {
    this.#context = context;
    if (cwd !== undefined) this.#project = folderOf("--cwd", cwd, context);
    else if (this.#mayBeProject(context.cwd)) this.#project = context.cwd;
    this.#allowed = allowPath.map((dir) => folderOf("--allow-path", dir, context));
  }

  get needsRoots(): boolean {
    return this.#project === undefined;
  }

  /** `answer` is the host's answer to `roots/list`, if it was asked. */
  placeFor(answer: unknown): Place {
    const project = this.#project ?? rootsIn(answer).find((root) => this.#mayBeProject(root));
    const cwd = project ?? this.#context.home();
    return { cwd, boundary: [realLocation(cwd), ...this.#allowed], hasProject: project !== undefined };
  }

  /** Hosts with no folder of their own start servers at the top of the disk, or in the home folder. */
  #mayBeProject(dir: string): boolean {
    const isTop = parentOf(dir) === dir;
    return !isTop && !this.#isHome(dir);
  }

  #isHome(dir: string): boolean {
    try {
      return realLocation(dir) === realLocation(this.#context.home());
    } catch {
      // A sandbox may hide the home folder.
      return dir === this.#context.home();
    }
  }
}

function rootsIn(answer: unknown): string[] {
  return asList(asData(answer).roots).flatMap((root) => {
    try {
      const path = realLocation(fromSystem(fileURLToPath(String(asData(root).uri))));
      return SYSTEM.kind(path) === "dir" ? [path] : [];
    } catch {
      // It is not a folder that this machine can reach.
      return [];
    }
  });
}

function folderOf(flag: string, dir: string, { cwd, home }: Context): string {
  // A host starts the server with no shell to expand `~`.
  const real = realLocation(resolve(cwd, dir.replace(/^~(?=[\\/]|$)/, () => home())));
  if (dir !== "" && SYSTEM.kind(real) === "dir") return real;
  throw new RulesyncError(`${flag} needs a folder that exists`, {
    file: dir,
    code: "VALIDATION_FAILED",
    hint: "Check the path",
  });
}

/** In the home folder, a project's files would be the user's global settings. */
export function checkProject(hasProject: boolean, writes: boolean, { warn }: Context): void {
  if (hasProject) return;
  const reason = "The server was started outside a project, and the host gave no root";
  const hint = 'Add "--cwd", "<project folder>" to the arguments of the server in the host\'s settings';
  if (writes) throw new RulesyncError(`${reason}. Nothing was written`, { code: "INVALID_PROJECT", hint });
  warn(`${reason}, so the home folder stands in for it. ${hint}`);
}
