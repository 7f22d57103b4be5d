import * as v from "valibot";
import { type Data, isData } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import { suggest } from "../../base/words.ts";
import { describeIssue } from "../../formats/validate.ts";
import type { Context } from "../../host/context.ts";
import { DocumentStore } from "../../operations/files/documents.ts";
import { ItemStore } from "../../operations/files/items.ts";
import { refuse } from "../../operations/files/place.ts";
import { invoke } from "../../operations/invoke.ts";
import { capWarnings } from "../../operations/warnings.ts";
import { DOCUMENT_FEATURES, ITEM_FEATURES, notation, type Runnable, runnables } from "./offer.ts";
import { shapeResult } from "./results.ts";
import type { Answer } from "./tool.ts";

const READ_ONLY = "The server was started with --read-only";
const object = v.custom<Data>(isData, "It must be an object");
const path = { targetPathFromCwd: v.string() };
const otherFile = v.strictObject({
  name: v.string(),
  body: v.string(),
  encoding: v.optional(v.picklist(["utf-8", "base64"])),
});

/** Checks one call of `rulesyncTool` strictly, and carries it out. */
export async function dispatch(
  { feature, operation, relativePathFromCwd, relativeDirPathFromCwd, ...rest }: Data,
  context: Context & { warnings: Set<string> },
  commands: readonly Runnable[],
  readOnly: boolean,
): Promise<Answer> {
  // What `list` returns can be passed back under the name that it came with.
  const paths = new Set(
    [rest.targetPathFromCwd, relativePathFromCwd, relativeDirPathFromCwd].filter((given) =>
      given !== undefined
    ),
  );
  if (paths.size > 1) refuse("Two different paths were given", undefined, "Pass targetPathFromCwd alone");
  const args: Data = paths.size > 0 ? { ...rest, targetPathFromCwd: [...paths][0] } : rest;
  const accept = <Entries extends v.ObjectEntries>(
    entries: Entries,
  ): v.InferOutput<v.StrictObjectSchema<Entries, undefined>> => {
    const parsed = v.safeParse(v.strictObject(entries), args);
    if (parsed.success) return parsed.output;
    const accepted = Object.keys(entries).join(", ") || "no other argument";
    return refuse(
      describeIssue(parsed.issues[0]).reason,
      undefined,
      `${feature} ${operation} accepts ${accepted}`,
    );
  };
  const choose = <T>(handlers: Record<string, () => T>): T => {
    if (readOnly && (operation === "put" || operation === "delete")) {
      refuse(READ_ONLY, undefined, "Only list, get and previews run");
    }
    if (typeof operation === "string" && Object.hasOwn(handlers, operation)) return handlers[operation]();
    return refuse(
      operation === undefined
        ? '"operation" is required'
        : `Operation ${JSON.stringify(operation)} is not supported for ${feature}`,
      undefined,
      `It accepts ${Object.keys(handlers).join(", ")}`,
    );
  };

  if (typeof feature === "string" && Object.hasOwn(ITEM_FEATURES, feature)) {
    const store = new ItemStore(context, ITEM_FEATURES[feature as keyof typeof ITEM_FEATURES]);
    const markdown = { ...path, frontmatter: object, body: v.string() };
    const body = await choose<Data | Promise<Data>>({
      list: () => (accept({}), store.list()),
      get: () => store.get(accept(path).targetPathFromCwd),
      put() {
        const given = feature === "skill"
          ? accept({ ...markdown, otherFiles: v.optional(v.array(otherFile)) })
          : { ...accept(markdown), otherFiles: undefined };
        return store.put(given.targetPathFromCwd, given, given.otherFiles);
      },
      delete: () => store.delete(accept(path).targetPathFromCwd),
    });
    return { body };
  }

  const document = DOCUMENT_FEATURES.find((name) => name === feature);
  if (document) {
    const store = new DocumentStore(context, document);
    // A result of `get` may be passed back whole, with its path.
    if (store.isNamedBy(args.targetPathFromCwd)) delete args.targetPathFromCwd;
    const body = await choose<Data | Promise<Data>>({
      get: () => (accept({}), store.get()),
      put: () => store.put(accept({ content: v.string() }).content),
      delete: () => (accept({}), store.delete()),
    });
    return { body };
  }

  const command = commands.find((command) => command.feature === feature);
  if (!command) {
    if (runnables(false).some((command) => command.feature === feature)) {
      refuse(READ_ONLY, undefined, `${feature} writes files`);
    }
    const known = [
      ...Object.keys(ITEM_FEATURES),
      ...DOCUMENT_FEATURES,
      ...commands.map(({ feature }) => feature),
    ];
    const reason = feature === undefined
      ? '"feature" is required'
      : `Unknown feature ${JSON.stringify(feature)}`;
    return refuse(reason, undefined, suggest(String(feature ?? ""), known));
  }
  const options = choose({
    run: () => accept({ [command.optionsKey]: v.optional(object) })[command.optionsKey] ?? {},
  });
  return await run(command, options, context, readOnly);
}

async function run(
  { operation, feature, optionsKey, fields }: Runnable,
  options: Data,
  context: Context & { warnings: Set<string> },
  readOnly: boolean,
): Promise<Answer> {
  const offered = v.strictObject(
    Object.fromEntries(fields.map(({ name }) => [name, operation.input.entries[name] as v.GenericSchema])),
  );
  const parsed = v.safeParse(offered, options);
  if (!parsed.success) {
    refuse(
      describeIssue(parsed.issues[0]).reason,
      undefined,
      `${optionsKey} accepts: ${fields.map(notation).join(" ") || "nothing"}`,
    );
  }
  if (readOnly && operation.writes && !operation.previews?.(options)) {
    const previewing = fields.filter(({ name, type }) =>
      type === "boolean" && operation.previews?.({ [name]: true })
    );
    throw new RulesyncError(READ_ONLY, {
      hint: `${feature} runs only with ${previewing.map(({ name }) => name).join(" or ")}`,
    });
  }
  const { data, message, failure } = await invoke(operation, options, context);
  const isError = failure?.isError ?? false;
  const summary = isError ? { error: failure!.message } : { message: message ?? failure?.message };
  return {
    body: {
      success: !isError,
      ...summary,
      ...shapeResult(operation, data),
      warnings: capWarnings(context.warnings),
    },
    isError,
  };
}
