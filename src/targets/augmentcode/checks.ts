import * as v from "valibot";
import {
  asData,
  asList,
  type Check,
  type Data,
  defined,
  distinctNames,
  instructionOf,
  kebabCase,
  nameOf,
  noteNames,
  type Notes,
  originOf,
  type OwnCode,
  readData,
  reportUnused,
  text,
  validate,
} from "../kit.ts";

const PLACEMENT = v.object({
  augmentcode: v.optional(
    v.looseObject({
      area: v.optional(text),
      areaDescription: v.optional(text),
      globs: v.optional(v.union([v.string(), v.array(v.string())])),
      id: v.optional(text),
    }),
    {},
  ),
});

const rulesOf = (area: unknown): Data[] => asList(asData(area).rules).map(asData);

function toAreas(checks: Check[], existing: Data, notes: Notes): Data {
  reportUnused(checks, ["tools"], notes);
  const critical = checks.filter(({ frontmatter }) => frontmatter.severity === "critical").map(({ name }) =>
    name
  );
  noteNames(notes, "notice", 'The highest severity is "high", which stands for "critical" in', critical);
  const placed = checks.map((check) => {
    const block =
      validate(PLACEMENT, check.frontmatter, check.source, originOf(check.frontmatter)?.locate).augmentcode;
    const name = nameOf(check.name);
    const slug = kebabCase(name, name);
    return { ...block, check, name, slug, area: block.area || slug };
  });
  const areas = Map.groupBy(placed, ({ area }) => area);
  // Findings are reported by id, so none may repeat, even one in a hand-written area.
  const foreignIds = Object.keys(existing).filter((key) => !areas.has(key)).flatMap((key) =>
    rulesOf(existing[key])
  ).map(({ id }) => String(id));
  const foreign = new Set(foreignIds);
  const distinct = distinctNames();
  const aside = distinctNames(foreign);
  return Object.fromEntries(Array.from(areas, ([key, members]) => {
    const [first] = members;
    const given = new Map(rulesOf(existing[key]).map(({ id, description }) => [description, String(id)]));
    const rules = members.map(({ check, id, name, slug }) => {
      const { severity = "medium" } = check.frontmatter;
      const description = instructionOf(check) || name;
      // An id that stepped aside stays so, even when the area that held its name has gone.
      const former = given.get(description);
      const isKept = former?.replace(/-\d+$/, "") === slug && !foreign.has(former);
      return {
        id: distinct(id || (isKept ? former : aside(slug))),
        description,
        severity: severity === "critical" ? "high" : severity,
      };
    });
    const description = first.areaDescription ?? first.check.frontmatter.description ?? first.name;
    return [key, { description, globs: asList(first.globs ?? "**"), rules }];
  }));
}

function fromAreas(areas: Data, source: string, notes: Notes): Check[] {
  const distinct = distinctNames();
  return Object.entries(areas).flatMap(([area, settings]) =>
    rulesOf(settings).flatMap(({ id, description, severity }) => {
      if (typeof id !== "string" || typeof description !== "string") {
        notes.note(
          "dropped",
          `${source}: A rule of "${area}" is not imported, since it lacks an id or a description`,
        );
        return [];
      }
      const { description: areaDescription, globs } = asData(settings);
      const level = (["low", "medium", "high"] as const).find((level) => level === severity);
      return {
        name: distinct(kebabCase(id, "rule")),
        source,
        frontmatter: defined({
          targets: ["*"],
          severity: level,
          augmentcode: defined({ area, areaDescription, globs, id }),
        }),
        body: description.trim(),
      };
    })
  );
}

export const checks: OwnCode<"checks"> = (at, { file: path }) => {
  const source = at.tree.label(path);
  const areasOnDisk = (): Data => asData(readData(at.tree, path).areas);
  return {
    claims: [{
      kind: "shared",
      path,
      gitignore: false,
      fold: false,
      // Augment's manual has people write this file by hand, so their areas always stay.
      collections: [{ at: ["areas"], kind: "map", protects: () => true }],
    }],
    emit: (items, notes) =>
      items.length > 0 ? [{ path, data: { areas: toAreas(items, areasOnDisk(), notes) } }] : [],
    ingest: (notes) => fromAreas(areasOnDisk(), source, notes),
  };
};
