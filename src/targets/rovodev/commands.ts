import {
  asData,
  asList,
  asText,
  commandFiles,
  firstOfEachName,
  kebabCase,
  nameOf,
  type OwnCode,
  readData,
  readReferenced,
} from "../kit.ts";

/** A prompt is a command only once the manifest lists it, with its description. */
export const withManifest: OwnCode<"commands"> = (at, declared) => {
  const files = commandFiles(at, declared);
  const manifestPath = `${declared.dir}.yml`;
  const identify = (entry: unknown): string => String(asData(entry).name);
  return {
    claims: [...files.claims, {
      kind: "shared",
      path: manifestPath,
      gitignore: true,
      collections: [{ at: ["prompts"], kind: "list", identify }],
    }],
    emit(items, context) {
      const written = files.emit(items, context);
      const prompts = written.map(({ path }, index) => ({
        name: nameOf(path).slice(0, -".md".length),
        description: items[index].frontmatter.description ?? "",
        content_file: `prompts/${nameOf(path)}`,
      })).sort((a, b) => a.name.localeCompare(b.name, "en"));
      return prompts.length === 0 ? [] : [...written, { path: manifestPath, data: { prompts } }];
    },
    ingest(context) {
      const found = new Map(files.ingest(context).map((item) => [`prompts/${item.name}.md`, item]));
      for (const item of found.values()) item.frontmatter.description = "";
      const source = at.tree.label(manifestPath);
      const manifest = context.attempt(() => readData(at.tree, manifestPath));
      for (const entry of asList(manifest?.prompts).map(asData)) {
        const file = String(entry.content_file).replace(/^\.\//, "");
        const frontmatter = { targets: ["*"], description: asText(entry.description) ?? "" };
        const known = found.get(file);
        const body = known?.body ?? context.attempt(() => readReferenced(at.tree, at.dir, file));
        const name = kebabCase(String(entry.name), "prompt");
        if (body === undefined) {
          context.note("dropped", `${source}: "${entry.name}" is not imported: cannot read ${file}`);
        } else found.set(file, { name, source, body, ...known, frontmatter });
      }
      return firstOfEachName([...found.values()], context);
    },
  };
};
