import { counter } from "../support/random.ts";

const PIECES = [
  ..."ab -?:,[]{}#&*!|>'\"%@`~\\/._019e=",
  "\n",
  " ",
  "é",
  "😀",
  "\t",
  "yes",
  "null",
  "---",
  "2024-01-01",
];
const WORDS = ["alpha", "beta", "gamma:", "a", "", "end\n", "https://example.com/a/rather/long/path"];
const KEYS = ["a", "b", "name", "env", "args", "x-y", "a.b", "two words", "*", "git *", "é", "on", "7"];

export function text(random) {
  if (random.chance()) return random.pick(WORDS);
  return random.chance(0.8)
    ? random.list(4, () => random.pick(PIECES)).join("")
    : random.list(25, () => random.pick(WORDS)).join(" ");
}

export function value(random, depth, nulls) {
  const kind = random.int(depth > 0 ? 9 : 5);
  if (kind < 3) return text(random);
  if (kind < 5) return random.pick([0, 7, -2, 1.5, 1e-7, true, false, nulls ? null : 3]);
  if (kind === 5) return random.list(4, () => value(random, depth - 1, nulls));
  return kind === 6 ? random.list(3, () => data(random, depth - 1, nulls)) : data(random, depth - 1, nulls);
}

export function data(random, depth = 3, nulls = false) {
  return Object.fromEntries(random.list(5, () => [random.pick(KEYS), value(random, depth, nulls)]));
}

/** Some entries changed, added, moved and, if `removes`, removed or replaced. */
export function mutated(random, old, { nulls = false, removes = true } = {}) {
  const isLeaf = typeof old !== "object" || old === null;
  if (isLeaf) return random.chance(0.2) ? value(random, 1, nulls) : old;
  const entries = Object.entries(old).filter(() => !removes || random.chance(0.85)).map(([key, inner]) => {
    if (removes && random.chance(0.05)) return [key, value(random, 1, nulls)];
    return [key, Array.isArray(old) && !removes ? inner : mutated(random, inner, { nulls, removes })];
  });
  const insert = (entry) => entries.splice(random.int(entries.length + 1), 0, entry);
  const key = random.pick(KEYS);
  if (random.chance(0.4) && !(key in old)) {
    // In TOML, a list of tables that gains anything else has to be written anew.
    insert([key, !removes && isTable(old[0]) ? data(random, 1, nulls) : value(random, 2, nulls)]);
  }
  if (random.chance(0.2) && entries.length > 1) insert(entries.splice(random.int(entries.length), 1)[0]);
  return Array.isArray(old) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

const isTable = (inner) => typeof inner === "object" && inner !== null && !Array.isArray(inner);

/** Writers that lay data out as people do, in a mix of styles and with numbered comments. */
export function handWriters(random) {
  const notes = counter();
  const quote = JSON.stringify;
  const after = (mark) => random.chance(0.2) ? ` ${mark} note${notes()};` : "";
  const above = (mark, indent) =>
    random.chance(0.2) ? `${random.pick(["", "\n"])}${indent}${mark} note${notes()};\n` : "";

  const brackets = (inner, indent, mark, colon, breaks) => {
    if (typeof inner !== "object" || inner === null) return inner === 1e-7 ? "1.0e-7" : quote(inner);
    const isList = Array.isArray(inner);
    const isTall = breaks && random.chance(0.6) && (isList || colon !== " = ");
    const items = Object.entries(inner).map(([key, item]) =>
      (isList ? "" : quote(key) + colon) + brackets(item, `${indent}    `, mark, colon, isTall)
    );
    const lines = items.map((item, index) =>
      `${above(mark, `${indent}    `)}${indent}    ${item}${
        index < items.length - 1 || random.chance(0.3) ? "," : ""
      }${after(mark)}\n`
    );
    return (isList ? "[" : "{") + (isTall ? `\n${lines.join("")}${indent}` : items.join(", ")) +
      (isList ? "]" : "}");
  };

  const block = (inner, indent) =>
    Object.entries(inner).map(([key, item]) => {
      const isList = Array.isArray(inner);
      const head = `${above("#", indent)}${indent}${isList ? "-" : `${quote(key)}:`}`;
      if (item === null) return `${head}${after("#")}\n`;
      if (typeof item === "string" && /^[a-z]+\n$/.test(item)) {
        return `${head} |${after("#")}\n${indent}   ${item}`;
      }
      if (typeof item !== "object" || Object.keys(item).length === 0 || random.chance(0.3)) {
        return `${head} ${brackets(item, `${indent} `, "#", ": ", true)}${after("#")}\n`;
      }
      const nested = block(
        item,
        indent + random.pick(!isList && Array.isArray(item) ? ["", "  "] : ["  ", "    "]),
      );
      return isList && /^ *["-]/.test(nested) && random.chance()
        ? head + nested.slice(indent.length + 1)
        : `${head}${after("#")}\n${nested}`;
    }).join("");

  const table = (inner, path) => {
    let pairs = "";
    let sections = "";
    const pair = (keys, item) => {
      if (isTable(item) && Object.keys(item).length > 0 && random.chance()) {
        for (const key in item) pair([...keys, key], item[key]);
      } else {pairs += `${above("#", "")}${keys.map((key) => quote(key)).join(".")} = ${
          brackets(item, "", "#", " = ", true)
        }${after("#")}\n`;}
    };
    for (const [key, item] of Object.entries(inner)) {
      const name = [...path, key].map((part) => quote(part)).join(".");
      const section = (header, content) => {
        const body = table(content, [...path, key]);
        const isImplied = content === item && body.startsWith("\n[") && random.chance();
        sections += isImplied ? body : `\n${above("#", "")}${header}${after("#")}\n${body}`;
      };
      if (isTable(item) && random.chance(0.7)) section(`[${name}]`, item);
      else if (Array.isArray(item) && item.length > 0 && item.every(isTable) && random.chance(0.8)) {
        for (const each of item) section(`[[${name}]]`, each);
      } else pair([key], item);
    }
    return pairs + sections;
  };

  return {
    json: (inner) => `${above("//", "")}${brackets(inner, "", "//", ": ", true)}\n`,
    yaml: (inner) => block(inner, ""),
    toml: (inner) => table(inner, []),
  };
}
