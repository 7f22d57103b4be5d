import * as v from "valibot";
import type { Data } from "../../base/data.ts";
import { messageOf, RulesyncError } from "../../base/errors.ts";
import { DocumentStore } from "../../operations/files/documents.ts";
import { ItemStore } from "../../operations/files/items.ts";
import { refuse } from "../../operations/files/place.ts";
import { fitAttachments, otherFilesSchema } from "./attachments.ts";
import { EXAMPLES } from "./examples.ts";
import { checkProject } from "./folders.ts";
import { DOCUMENT_FEATURES, ITEM_FEATURES, type SourceFeature } from "./offer.ts";
import { CUT_MARK } from "./overflow.ts";
import { object, type Request } from "./request.ts";

const path = { targetPathFromCwd: v.string() };
const markdown = { ...path, frontmatter: object, body: v.string() };

/** A call on the sources, or `undefined` if its feature is none of them. */
export function callSource(request: Request): Promise<Data> | undefined {
  const { feature } = request;
  if (Object.hasOwn(ITEM_FEATURES, feature)) return callItem(feature as keyof typeof ITEM_FEATURES, request);
  const document = DOCUMENT_FEATURES.find((name) => name === feature);
  return document && callDocument(document, request);
}

async function callItem(feature: keyof typeof ITEM_FEATURES, request: Request): Promise<Data> {
  const { context } = request.call;
  const store = new ItemStore(context, ITEM_FEATURES[feature]);
  switch (operationAmong(request, ["list", "get", "put", "delete"])) {
    case "list":
      request.accept({});
      return store.list();
    case "get":
      return fitAttachments(store.get(request.accept(path).targetPathFromCwd), context.warn);
    case "put":
      return fitAttachments(await withExample(feature, () => putItem(store, request)), context.warn);
    case "delete":
      return await store.delete(request.accept(path).targetPathFromCwd);
  }
}

function putItem(store: ItemStore, request: Request): Promise<Data> {
  const { targetPathFromCwd, otherFiles = [], ...given } = request.feature === "skill"
    ? request.accept({ ...markdown, otherFiles: v.optional(otherFilesSchema) })
    : { ...request.accept(markdown), otherFiles: [] };
  for (const { body } of [given, ...otherFiles]) assertWhole(body);
  return store.put(targetPathFromCwd, given, otherFiles);
}

async function callDocument(feature: typeof DOCUMENT_FEATURES[number], request: Request): Promise<Data> {
  const store = new DocumentStore(request.call.context, feature);
  // A result of `get` may be passed back whole, with its path.
  if (store.isNamedBy(request.args.targetPathFromCwd)) delete request.args.targetPathFromCwd;
  const operation = operationAmong(request, ["get", "put", "delete"]);
  if (operation === "put") {
    return await withExample(feature, () => {
      const { content } = request.accept({ content: v.string() });
      assertWhole(content);
      return store.put(content);
    });
  }
  request.accept({});
  return operation === "get" ? store.get() : await store.delete();
}

function operationAmong<Name extends string>(request: Request, supported: readonly Name[]): Name {
  const operation = request.operationAmong(supported);
  const { hasProject, context } = request.call;
  checkProject(hasProject, operation === "put" || operation === "delete", context);
  return operation;
}

function assertWhole(text: string): void {
  if (!CUT_MARK.test(text)) return;
  throw new RulesyncError("The text is only the start of a file, from a result that was cut", {
    hint: 'Get the rest with the feature "more", and put the whole text',
  });
}

/** A refusal of the content, and not of the place, ends with arguments that would be accepted. */
async function withExample(feature: SourceFeature, put: () => Promise<Data>): Promise<Data> {
  try {
    return await put();
  } catch (error) {
    const isContent = error instanceof RulesyncError &&
      (error.options.code === "VALIDATION_FAILED" || error.options.line !== undefined);
    if (!isContent) throw error;
    refuse(`${messageOf(error).slice(0, 4000)}\nA valid put: ${JSON.stringify(EXAMPLES[feature])}`);
  }
}
