import type { Context } from "../host/context.ts";
import type { GitHubApi, Repository } from "./github-api.ts";
import type { Origin, Pin } from "./origin.ts";
import { Revision } from "./revision.ts";
import type { Source } from "./source.ts";

/** One command's connections. Each is made on first use, so a run with nothing to do loads no transport. */
export class Session {
  readonly context: Context;
  readonly #token: string | undefined;
  readonly #origins = new Map<Source, Promise<Origin>>();

  private constructor(context: Context, token: string | undefined) {
    this.context = context;
    this.#token = token;
  }

  /** `token` is for GitHub. Temporary files are gone when this returns. */
  static async run<T>(
    context: Context,
    token: string | undefined,
    work: (session: Session) => Promise<T>,
  ): Promise<T> {
    const session = new Session(context, token);
    try {
      return await work(session);
    } finally {
      for (const opened of await Promise.allSettled(session.#origins.values())) {
        if (opened.status === "fulfilled") opened.value.close?.();
      }
    }
  }

  async github(repository: Repository): Promise<GitHubApi> {
    return new (await import("./github-api.ts")).GitHubApi(this.context, repository, this.#token);
  }

  origin(source: Source): Promise<Origin> {
    return this.#origins.getOrInsertComputed(source, () => this.#open(source));
  }

  async revision(source: Source, pin: Pin, context: Context = this.context): Promise<Revision> {
    return new Revision(context, source.name, await this.origin(source), pin);
  }

  async #open(source: Source): Promise<Origin> {
    const { name, transport, address, entry } = source;
    if (transport === "local") return (await import("./local-folder.ts")).folderOrigin(this.context, address);
    this.context.progress?.(`${name}: connecting`);
    if (transport === "git") return (await import("./git.ts")).gitOrigin(this.context, address);
    if (transport === "npm") return (await import("./npm.ts")).npmOrigin(this.context, entry);
    return (await import("./github.ts")).githubOrigin(await this.github(source));
  }
}
