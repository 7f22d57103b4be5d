/** A parsed JSON, YAML or TOML object. */
export type Data = Record<string, unknown>;

export function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** The value if it is an object, or else an empty one. */
export function asData(value: unknown): Data {
  return isData(value) ? value : {};
}

/** The value if it is a list, a list of one if it is anything else, and none if it is absent. */
export function asList(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

export function asStrings(value: unknown): string[] {
  return asList(value).filter((item) => typeof item === "string");
}

export function asText(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** The listed keys that are set, in the order listed. */
export function pick(data: Data, keys: readonly string[]): Data {
  const picked: Data = {};
  for (const key of keys) if (data[key] !== undefined) picked[key] = data[key];
  return picked;
}

export function omit(data: Data, keys: readonly string[]): Data {
  const rest: Data = {};
  for (const key in data) if (!keys.includes(key)) rest[key] = data[key];
  return rest;
}

/** Without the keys whose value is `undefined`. */
export function defined<T extends object>(data: T): T {
  const rest = {} as T;
  for (const key in data) if (data[key] !== undefined) rest[key] = data[key];
  return rest;
}

/** `undefined` for an empty list or object, so that its key is left out of the output. */
export function nonEmpty<T extends object>(value: T | undefined): T | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

export function mapValues<T, U>(
  data: Record<string, T>,
  map: (value: T, key: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, map(value, key)]));
}

/** A one-to-one table, read from right to left. */
export function invert(table: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [value, key]));
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

export function valueAt(data: unknown, path: readonly string[]): unknown {
  let value = data;
  for (const key of path) value = isData(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

/** `nest(["a", "b"], 1)` is `{ a: { b: 1 } }`. */
export function nest(path: readonly string[], value: unknown): Data {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value) as Data;
}

/** JSON with sorted keys: equal for equal data, whatever the order of its keys. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isData(value)) return typeof value === "bigint" ? String(value) : JSON.stringify(value) ?? "null";
  const keys = Object.keys(value).filter((key) => value[key] !== undefined).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

export function sameData(a: unknown, b: unknown): boolean {
  return a === b || canonical(a) === canonical(b);
}
