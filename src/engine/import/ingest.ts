import { type Data, isData } from "../../base/data.ts";
import { RulesyncError } from "../../base/errors.ts";
import type { FeatureName } from "../../config/features.ts";
import type { Notes } from "../../features/adapter.ts";
import type { Item } from "../../features/feature.ts";
import { FEATURES } from "../../features/mod.ts";
import { validate } from "../../formats/validate.ts";
import type { Binding } from "../emit.ts";
import type { Source } from "../sources.ts";

export interface Ingested {
  /** `undefined` when the tool's files hold nothing of this feature. */
  source: Source;
  /** One for each file that could not be read. */
  problems: RulesyncError[];
}

/**
 * Reads one feature from a tool's files. What comes back is valid as a source.
 * `writerOf` gives the feature that the record names for a file.
 */
export function ingest(
  { adapter, job, at }: Binding,
  notes: Notes,
  writerOf?: (source: string) => FeatureName | undefined,
): Ingested {
  const isAllRecorded = adapter.recordedOnly && !adapter.claims.some(({ retired }) => retired);
  if (isAllRecorded && !writerOf) return { source: undefined, problems: [] };
  const problems: RulesyncError[] = [];
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof RulesyncError) || error.options.code === "OUTSIDE_PROJECT") throw error;
      problems.push(error);
    }
  };
  const feature = FEATURES[job.feature];
  const found = attempt(() => adapter.ingest({ note: notes.note, attempt })) as Source;
  if (!found) return { source: undefined, problems };
  if (feature.kind === "items") {
    const own = (found as Item[]).filter(({ source }) => {
      const writer = writerOf?.(source);
      return writer ? writer === job.feature : !adapter.recordedOnly?.(source);
    });
    const items = own.map((item) => feature.adopt?.(item) ?? item).filter((item) =>
      attempt(() => Object.assign(item.frontmatter, validate(feature.schema, item.frontmatter, item.source)))
    );
    return { source: items.length > 0 ? items : undefined, problems };
  }
  const file = adapter.claims.find(({ path }) => at.tree.kind(path))?.path;
  const isValid = attempt(() => (validate(feature.schema, found, file), true));
  return { source: isValid && hasEntries(found as Data) ? found : undefined, problems };
}

export function hasEntries({ $schema: _schema, version: _version, ...content }: Data): boolean {
  return hasValue(content);
}

function hasValue(value: unknown): boolean {
  return Array.isArray(value) || isData(value) ? Object.values(value).some(hasValue) : value !== undefined;
}
