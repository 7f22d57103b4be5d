import { Buffer } from "node:buffer";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, RulesyncError, systemCodeOf } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import type { Context } from "./context.ts";
import { sandboxRefusal } from "./sandbox.ts";

const ATTEMPTS = 3;
const BACKOFF_MS = 150;
const LONGEST_WAIT_MS = 5_000;
const SILENCE_MS = 30_000;
const DEADLINE_MS = 10 * 60_000;
const MOST_REDIRECTS = 5;
const NETWORK_HINT = "Check the network and run again";
const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

export interface Request {
  accept: string;
  /** The most bytes that the body may have. */
  limit: number;
  /** Sent to this origin alone, wherever a redirect leads. */
  credential?: { origin: string; token: string };
  /** What to try when the server denies access, or hides what it denies behind a 404. */
  accessHint?: string;
}

/** A server's refusal, or with no `status` a broken exchange. `retryIn` is set when another try may succeed. */
export class HttpError extends RulesyncError {
  readonly status: number | undefined;
  readonly retryIn: number | undefined;

  constructor(
    reason: string,
    { status, retryIn, hint }: { status?: number; retryIn?: number; hint?: string },
  ) {
    super(reason, { hint });
    this.status = status;
    this.retryIn = retryIn;
  }
}

/** Takes in a body as it arrives. It starts afresh on each try. */
export type Reader<T> = (chunks: AsyncIterable<Uint8Array>) => Promise<T>;

const readAll: Reader<Buffer> = async (chunks) => Buffer.concat(await Array.fromAsync(chunks));

/** The whole body of a GET. */
export function download(context: Context, address: string, request: Request): Promise<Buffer> {
  return stream(context, address, request, readAll);
}

/** Gives the body of a GET to `read`, with redirects followed and passing failures retried. */
export async function stream<T>(
  context: Context,
  address: string,
  request: Request,
  read: Reader<T>,
): Promise<T> {
  if (request.credential && !/^[\x21-\x7e]+$/.test(request.credential.token)) {
    throw new RulesyncError("The token holds a space or another character that no token has");
  }
  for (let attempt = 1;; attempt++) {
    try {
      return await exchange(context, webAddress(address), request, read);
    } catch (error) {
      context.signal?.throwIfAborted();
      const wait = error instanceof HttpError ? error.retryIn : undefined;
      if (wait === undefined || wait > LONGEST_WAIT_MS || attempt === ATTEMPTS) throw error;
      await sleep(Math.max(wait, BACKOFF_MS * attempt), undefined, { signal: context.signal });
    }
  }
}

/** An `http:` or `https:` URL without credentials. The error does not repeat it, since it may hold some. */
export function webAddress(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new RulesyncError("Expected an https:// or http:// address with no credentials in it");
}

/** Bun and Deno follow the proxy variables by themselves, and Node only when told to. */
async function send(context: Context, url: URL, init: RequestInit): Promise<Response> {
  const isNode = !process.versions.bun && !process.versions.deno;
  if (!isNode || !PROXY_VARIABLES.some(context.env)) return await fetch(url, init);
  const http = await import("node:http") as unknown as { setGlobalProxyFromEnv(): () => void };
  // The setting is global, so it is undone once the request has started: a program that embeds us keeps its own.
  const restore = http.setGlobalProxyFromEnv();
  const response = fetch(url, init);
  restore();
  return await response;
}

async function exchange<T>(context: Context, first: URL, request: Request, read: Reader<T>): Promise<T> {
  const { accept, credential, limit } = request;
  const stop = new AbortController();
  const deadline = Date.now() + DEADLINE_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const allowTime = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), Math.min(SILENCE_MS, deadline - Date.now()));
  };
  let url = first;
  try {
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      allowTime();
      const response = await send(context, url, {
        headers: {
          accept,
          "user-agent": `rulesync/${VERSION}`,
          ...credential?.origin === url.origin && { authorization: `Bearer ${credential.token}` },
        },
        signal: context.signal ? AbortSignal.any([context.signal, stop.signal]) : stop.signal,
        redirect: "manual",
      });
      const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
      if (!location) {
        const chunks = chunksOf(response, limit, url, allowTime);
        if (response.ok) return await read(chunks);
        throw refusal(url, response, await readAll(chunks), request);
      }
      await response.body?.cancel();
      const next = webAddress(location, url);
      if (url.protocol === "https:" && next.protocol !== "https:") {
        throw new RulesyncError(`${url.host} redirects to an unencrypted address`);
      }
      url = next;
    }
    throw new RulesyncError(`${first.host} redirects more than ${MOST_REDIRECTS} times`);
  } catch (error) {
    const known = error instanceof RulesyncError ? error : sandboxRefusal(error);
    if (known) throw known;
    if (!stop.signal.aborted) throw brokenConnection(url, error);
    throw new HttpError(`${url.host} took too long to answer`, { hint: NETWORK_HINT });
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}

function brokenConnection(url: URL, error: unknown): HttpError {
  // The innermost cause names the fault; the outer ones repeat the address, whose query may be a secret.
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const said = messageOf(cause) || (systemCodeOf(cause) ?? "");
  const why = said.replace(/\?\S+/g, "").replace(/\/\/[^/\s]*@/g, "//").split(/\.\s|\.$|; if /)[0];
  const reason = `The connection to ${url.host} failed (${why})`;
  if (!/certificate/i.test(why)) return new HttpError(reason, { hint: NETWORK_HINT, retryIn: 0 });
  return new HttpError(reason, {
    hint: "If your network has its own certificate authority, name its file in NODE_EXTRA_CA_CERTS",
  });
}

async function* chunksOf(
  response: Response,
  limit: number,
  url: URL,
  onData: () => void,
): AsyncGenerator<Uint8Array> {
  const check = (size: number): void => {
    if (size <= limit) return;
    throw new RulesyncError(`The answer from ${url.host} is larger than the limit of ${limit >> 20} MiB`);
  };
  check(Number(response.headers.get("content-length")));
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    check(size);
    onData();
    yield chunk;
  }
}

/** When a rate limit ends. GitHub asks for a minute's pause when it names no time. */
function endOfLimit(headers: Headers, isExhausted: boolean): Date {
  const after = headers.get("retry-after");
  let until = isExhausted ? Number(headers.get("x-ratelimit-reset")) * 1000 : NaN;
  if (after) until = /^\d+$/.test(after) ? Date.now() + Number(after) * 1000 : Date.parse(after);
  return new Date(new Date(until).getTime() || Date.now() + 60_000);
}

function refusal(url: URL, { status, headers }: Response, body: Buffer, request: Request): HttpError {
  let said = /"(?:message|error)"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(body.toString("utf8", 0, 4096))?.[1] ?? "";
  if (request.credential) said = said.replaceAll(request.credential.token, "***");
  const isExhausted = headers.get("x-ratelimit-remaining") === "0";
  const after = headers.get("retry-after");
  if (status === 429 || (status === 403 && (isExhausted || after || /rate limit/i.test(said)))) {
    const time = endOfLimit(headers, isExhausted);
    return new HttpError(`The rate limit of ${url.host} is used up`, {
      status,
      retryIn: Math.max(time.getTime() - Date.now(), 0),
      hint: `Retry after ${time.toISOString().slice(0, 19).replace("T", " ")} UTC${
        request.credential ? "" : ", or use a token"
      }`,
    });
  }
  const reason = `${url.host} answered ${status}${said && ` (${said.slice(0, 200)})`} for ${url.pathname}`;
  if (status >= 500 || status === 408) {
    return new HttpError(reason, { status, retryIn: 0, hint: "Run again later" });
  }
  return new HttpError(reason, {
    status,
    hint: [401, 403, 404].includes(status) ? request.accessHint : undefined,
  });
}
