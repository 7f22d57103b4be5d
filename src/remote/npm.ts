import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { defaultUrl } from "registry-url";
import * as v from "valibot";
import { asData, valueAt } from "../base/data.ts";
import { RulesyncError } from "../base/errors.ts";
import type { SourceEntry } from "../config/sources.ts";
import type { Context } from "../host/context.ts";
import { download, type Request, webAddress } from "../host/http.ts";
import { type Archive, unpack } from "./archive.ts";
import { parseAnswer } from "./json.ts";
import { quoted } from "./names.ts";
import { isBelow, type Origin, type Pin, SOURCE_LIMITS } from "./origin.ts";

const DEFAULT_VARIABLE = "NPM_TOKEN";
const ABBREVIATED = "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8, */*";
/** Names that say that they hold an npm token, so that a config cannot pick any other secret. */
const NPM_VARIABLE = /^(?:NODE_AUTH_TOKEN|(?:\w+_)?NPM_TOKEN)$/;
/** Strongest first. */
const ALGORITHMS = ["sha512", "sha384", "sha256", "sha1"];

const packumentSchema = v.object({ "dist-tags": v.optional(v.unknown()), versions: v.unknown() });
const distSchema = v.object({
  tarball: v.string(),
  integrity: v.optional(v.string()),
  shasum: v.optional(v.string()),
});

/**
 * A config may come with any checkout, so it alone never decides where a variable's value goes. The user's
 * environment must pair the two: `<NAME>_REGISTRY` holds the address that the token in `<NAME>` is for, or
 * `RULESYNC_NPM_TRUSTED_REGISTRIES` lists those that may get any npm token.
 */
function accessTo(
  registry: URL,
  { tokenEnv }: SourceEntry,
  { env, warn }: Context,
): Pick<Request, "credential" | "accessHint"> {
  const variable = tokenEnv ?? DEFAULT_VARIABLE;
  const token = env(variable)?.trim();
  const pairedWith = env(`${variable}_REGISTRY`) ?? (variable === DEFAULT_VARIABLE ? defaultUrl : "");
  const trusted = NPM_VARIABLE.test(variable)
    ? env("RULESYNC_NPM_TRUSTED_REGISTRIES")?.split(",")
    : undefined;
  const isPaired = [pairedWith, ...trusted ?? []].some((address) =>
    URL.parse(address)?.origin === registry.origin
  );
  if (token && isPaired) {
    return {
      credential: { origin: registry.origin, token },
      accessHint: `Check the name, and that the token in ${variable} may read the package`,
    };
  }
  const pairing = `${variable}_REGISTRY=${registry.origin}`;
  if (token && tokenEnv) {
    warn(`${variable} was not sent to ${registry.host}. If it is for that host, set ${pairing}`);
  }
  return {
    accessHint: `Check the name. For a private package, set ${variable}${isPaired ? "" : ` and ${pairing}`}`,
  };
}

function matchesIntegrity(archive: Uint8Array, integrity: string): boolean {
  const hashes = integrity.split(/\s+/).map((hash) => hash.split("?")[0]);
  const algorithm = ALGORITHMS.find((name) => hashes.some((hash) => hash.startsWith(`${name}-`)));
  return algorithm !== undefined &&
    hashes.includes(`${algorithm}-${createHash(algorithm).update(archive).digest("base64")}`);
}

export function npmOrigin(context: Context, entry: SourceEntry): Origin {
  const registry = webAddress(entry.registry ?? defaultUrl);
  const request = { ...accessTo(registry, entry, context), limit: SOURCE_LIMITS.bytes };
  const address = `${registry.href.replace(/\/+$/, "")}/${entry.source.replace("/", "%2F")}`;
  let packument: Promise<v.InferOutput<typeof packumentSchema>> | undefined;
  const archives = new Map<string, Promise<Archive>>();

  const describe = async (): Promise<v.InferOutput<typeof packumentSchema>> => {
    packument ??= download(context, address, { ...request, accept: ABBREVIATED })
      .then((body) => parseAnswer(packumentSchema, body, registry.host));
    return await packument;
  };

  const lookUp = async (ref: string): Promise<Required<Pin> & { tarball: string }> => {
    const found = await describe();
    const id = valueAt(found, ["versions", ref]) ? ref : String(valueAt(found, ["dist-tags", ref]));
    const dist = valueAt(found, ["versions", id, "dist"]);
    if (!v.is(distSchema, dist)) {
      throw new RulesyncError(`The package has no version or dist-tag ${quoted(ref)}`, {
        hint: "Name an exact one: ranges are not supported",
      });
    }
    const integrity = dist.integrity ??
      (dist.shasum && `sha1-${Buffer.from(dist.shasum, "hex").toString("base64")}`);
    if (!integrity) throw new RulesyncError(`${registry.host} gives no checksum for version ${id}`);
    return { ref, id, integrity, tarball: dist.tarball };
  };

  const fetchArchive = async (pin: Pin): Promise<Archive> => {
    const { tarball, integrity } = await lookUp(pin.id);
    const packed = await download(context, tarball, { ...request, accept: "*/*" });
    if (matchesIntegrity(packed, pin.integrity ?? integrity)) return unpack(packed);
    throw new RulesyncError(`The archive of version ${pin.id} does not match its checksum`, {
      hint: "It was damaged or replaced: ask its publisher",
    });
  };

  const archiveOf = (pin: Pin): Promise<Archive> =>
    archives.getOrInsertComputed(pin.id, () => fetchArchive(pin));

  return {
    resolve: (ref) => lookUp(ref ?? "latest"),
    tags: async () => Object.keys(asData((await describe()).versions)).map((id) => ({ ref: id, id })),
    list: async (pin, dir) => [...(await archiveOf(pin)).values()].filter(({ path }) => isBelow(dir, path)),
    read: async (pin, files) => {
      const entries = await archiveOf(pin);
      return files.map(({ path }) => entries.get(path)!.content);
    },
  };
}
