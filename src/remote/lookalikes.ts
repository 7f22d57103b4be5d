import { unique } from "../base/data.ts";
import { quoted } from "./names.ts";

/** Latin letters, each with characters that are drawn like it. */
const DRAWN_AS: Readonly<Record<string, string>> = {
  a: "аαɑ",
  c: "сϲ",
  d: "ԁ",
  e: "е",
  g: "ɡց",
  h: "һհ",
  i: "іιı",
  j: "јϳ",
  l: "1Iӏ|",
  n: "ո",
  o: "0оοօ",
  p: "рρ",
  q: "ԛ",
  s: "ѕ",
  u: "υս",
  v: "νѵ",
  w: "ԝ",
  x: "х",
  y: "уγ",
  "-": "‐‑‒–−",
};
const LATIN_FOR = new Map(
  Object.entries(DRAWN_AS).flatMap(([latin, others]) => [...others].map((other) => [other, latin])),
);
const LATIN_SHAPED = [
  "Latn",
  "Cyrl",
  "Grek",
  "Armn",
  "Cher",
  "Copt",
  "Lisu",
  "Cans",
  "Osge",
  "Dsrt",
  "Vaii",
  "Tfng",
]
  .map((script) => new RegExp(`\\p{sc=${script}}`, "u"));

/** Equal for names that read the same. */
function shapeOf(name: string): string {
  const letters = [...name.normalize("NFKC").trim().replace(/\s+/g, " ")];
  return letters.map((letter) => LATIN_FOR.get(letter) ?? LATIN_FOR.get(letter.toLowerCase()) ?? letter).join(
    "",
  )
    .toLowerCase().replaceAll("rn", "m").replaceAll("vv", "w").replaceAll("i", "l");
}

/** Why each name could be taken for another: for one of `names`, for one of `local`, or for a plainer one. */
export function lookalikes(names: readonly string[], local: readonly string[]): Map<string, string> {
  const byShape = Map.groupBy(unique([...names, ...local]), shapeOf);
  const reasonFor = (name: string): string | undefined => {
    if (/^\s|\s$|\s\s|[^\S \u3000]|(?<!\ufe0f)\p{Me}/u.test(name)) {
      return "holds blanks or marks that barely show";
    }
    const twin = byShape.get(shapeOf(name))!.find((other) => other !== name);
    if (twin !== undefined) return `looks like ${names.includes(twin) ? "" : "the local "}${quoted(twin)}`;
    const scripts = LATIN_SHAPED.filter((script) => script.test(name));
    if (scripts.length > 1) return "mixes alphabets";
    const isDisguised = scripts.length === 1 && scripts[0] !== LATIN_SHAPED[0] &&
      !/[^ -~]/.test(shapeOf(name));
    return isDisguised ? "reads as Latin letters but is not" : undefined;
  };
  return new Map(names.flatMap((name) => {
    const reason = reasonFor(name);
    return reason ? [[name, reason]] : [];
  }));
}
