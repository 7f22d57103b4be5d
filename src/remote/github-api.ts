import type { Buffer } from "node:buffer";
import type * as v from "valibot";
import { RulesyncError } from "../base/errors.ts";
import type { Context } from "../host/context.ts";
import { download, HttpError, type Reader, type Request, stream, webAddress } from "../host/http.ts";
import type { Address } from "./address.ts";
import { parseAnswer } from "./json.ts";

const JSON_BYTES = 32 << 20;
const JSON_TYPE = "application/vnd.github+json";
const PUBLIC_API = "https://api.github.com";

export type Repository = Pick<Address, "address" | "isOnGitHubCom">;

/** Where to ask about a repository, and with which token. A token is for the server in GITHUB_API_URL alone. */
export function apiAccess(
  env: Context["env"],
  { isOnGitHubCom }: Repository,
  given?: string,
): { base: URL; token?: string; accessHint: string } {
  const configured = env("GITHUB_API_URL") ?? PUBLIC_API;
  if (isOnGitHubCom && URL.parse(configured)?.origin !== PUBLIC_API) {
    const accessHint =
      'Check the name. Your token is for GITHUB_API_URL, so a private repository needs the "git" transport';
    return { base: new URL(PUBLIC_API), accessHint };
  }
  const token = (given ?? env("GITHUB_TOKEN") ?? env("GH_TOKEN"))?.trim();
  const accessHint = token
    ? "Check the name, and that the token may read the repository"
    : "Check the name. For a private repository, set GITHUB_TOKEN";
  try {
    return { base: webAddress(configured), token, accessHint };
  } catch (error) {
    throw new RulesyncError(`GITHUB_API_URL: ${(error as Error).message}`);
  }
}

/** GitHub's REST API, for one repository. */
export class GitHubApi {
  readonly repository: string;
  readonly #context: Context;
  readonly #base: URL;
  readonly #access: Pick<Request, "credential" | "accessHint">;

  constructor(context: Context, repository: Repository, givenToken?: string) {
    const { base, token, accessHint } = apiAccess(context.env, repository, givenToken);
    this.repository = repository.address;
    this.#context = context;
    this.#base = base;
    this.#access = { credential: token ? { origin: base.origin, token } : undefined, accessHint };
  }

  /** `route` follows the repository's own URL. */
  #addressOf(route: string): string {
    return `${this.#base.href.replace(/\/+$/, "")}/repos/${this.repository}${route}`;
  }

  bytes(route: string, accept: string, limit: number): Promise<Buffer> {
    return download(this.#context, this.#addressOf(route), { ...this.#access, accept, limit });
  }

  stream<T>(route: string, limit: number, read: Reader<T>): Promise<T> {
    return stream(this.#context, this.#addressOf(route), { ...this.#access, accept: JSON_TYPE, limit }, read);
  }

  async json<Schema extends v.GenericSchema>(route: string, schema: Schema): Promise<v.InferOutput<Schema>> {
    return parseAnswer(
      schema,
      await this.bytes(route, JSON_TYPE, JSON_BYTES),
      this.#base.host,
    );
  }
}

/** For `catch`: turns a 404 into `undefined`. */
export function unlessMissing(error: unknown): undefined {
  if (!(error instanceof HttpError && error.status === 404)) throw error;
}
