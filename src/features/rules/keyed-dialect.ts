import { asData, asStrings, asText, type Data, defined, nonEmpty, omit, pick } from "../../base/data.ts";
import { type Words, words } from "../name-lists.ts";
import { type Activation, EVERYTHING, isUniversal, onDemand, type When } from "./activation.ts";
import { globsIn } from "./globs.ts";
import type { RuleDialect } from "./layout.ts";
import type { Rule, RuleFrontmatter } from "./mod.ts";

/** Frontmatter that lists a rule's globs under one key. */
export interface RuleKeys {
  /** All its keys, in the order written. The tool's block may set any of them. */
  keys: Words;
  /** The key of the globs. */
  globs: string;
  /** What it says of a rule whose globs match every file. `{}` if saying nothing means that. */
  everything?: Data;
  /** What it says beside the globs of a rule that is limited to them. */
  limited?: Data;
  /** What it says of a rule that is loaded on demand, if it can. */
  onDemand?: Data;
  /** What a block says to keep a rule on whatever its globs, which are then left out. */
  forcedOn?: Data;
  /** The keys that are written as lists. */
  lists?: Words;
  /** A bare name matches only at the top, where other tools find it in every folder. */
  anchorsNames?: boolean;
  /** The keys that `import` keeps in the tool's block. */
  imports?: Words;
}

export function keyedDialect(keys: RuleKeys, block: string): RuleDialect {
  const expresses: When[] = keys.onDemand ? ["globs", "requested", "manual"] : ["globs"];
  return {
    expresses,
    keys: words(keys.keys),
    write: (rule, activation) => writeHeader(keys, asData(rule.frontmatter[block]), rule, activation),
    read: (header) => readHeader(keys, block, header),
  };
}

function writeHeader(keys: RuleKeys, own: Data, rule: Rule, { when, globs: shared }: Activation): Data {
  const globs = nonEmpty(globsIn(own[keys.globs])) ?? shared;
  const header: Data = { description: rule.frontmatter.description || undefined };
  if (globs.every(isUniversal) || (globs === shared && when === "always") || has(own, keys.forcedOn)) {
    const isOnDemand = when === "requested" || when === "manual";
    // With no globs beside it, the mark of a limited rule would turn the rule off.
    const stale = has(own, keys.limited) ? Object.keys(keys.limited!) : [];
    Object.assign(header, isOnDemand && keys.onDemand, globs.length > 0 && keys.everything);
    Object.assign(header, omit(own, [keys.globs, ...stale]));
  } else {
    // With a leading `./` a glob matches nothing.
    const spelled = (keys.anchorsNames ? globs.map(inEveryFolder) : globs).map((glob) =>
      glob.replace(/^\.\//, "")
    );
    Object.assign(header, keys.limited, own, { [keys.globs]: spelled });
  }
  for (const key of words(keys.lists)) header[key] = nonEmpty(asStrings(header[key]));
  return pick(header, words(keys.keys));
}

function inEveryFolder(glob: string): string {
  return /\/|\*\*|^!/.test(glob) ? glob : `**/${glob}`;
}

function readHeader(keys: RuleKeys, block: string, header: Data): RuleFrontmatter {
  const description = asText(header.description);
  const globs = nonEmpty(globsIn(header[keys.globs]));
  const isOnDemand = !globs && has(header, keys.onDemand);
  const saysNothing = !globs && !isOnDemand && !has(header, keys.limited);
  const isEverything = has(header, keys.everything) || (saysNothing && isEmpty(keys.everything));
  return defined({
    description,
    globs: isEverything ? [EVERYTHING] : globs ?? [],
    activation: isOnDemand ? onDemand(description) : undefined,
    [block]: nonEmpty(pick({ ...header, [keys.globs]: globs }, words(keys.imports))),
  });
}

function isEmpty(mark: Data | undefined): boolean {
  return mark !== undefined && !nonEmpty(mark);
}

function has(header: Data, mark: Data | undefined): boolean {
  const entries = Object.entries(mark ?? {});
  return entries.length > 0 && entries.every(([key, value]) => header[key] === value);
}
