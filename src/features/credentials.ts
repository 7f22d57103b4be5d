import { positionFinder } from "../formats/syntax.ts";

// What a literal credential looks like, in a setting and in free text.

const SECRET_NAME =
  /(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|(?:API|ACCESS|SECRET|PRIVATE)_?KEY|AUTHORIZATION|COOKIE|_PASS|_PWD)$/;
/** Under these names ordinary values are common too, so the value must look generated. */
const DOUBTFUL_NAME = /(?:^|_)(?:KEY|PAT|AUTH|PASS|BEARER|JWT|CREDENTIALS?|SIG|SIGNATURE)$/;
const PUBLIC_NAME = /(?:^|_)(?:PUBLIC|PUBLISHABLE)_KEY$/;
export const GENERATED = /^(?=.*\d)(?=.*[A-Za-z])[\w+/=.~-]{16,}$/;

export const REFERENCE = /\$[{(]|\{(?:env|file):|\{token\}|^\$[A-Za-z_]\w*$|^%\w+%$|^op:\/\//;
const PLACEHOLDER =
  /^(?:<.*|your[-_ ].*|x{3,}|\*+|\.{3}|change_?me|todo|true|false|yes|no|on|off|none|null|\d{0,3})$/i;
const LOCATION = /^(?:\.{1,2}[/\\]|~\/|[A-Za-z]:[/\\]|\/[a-z]+\/|\/Users\/|https?:\/\/|--)/;

/** The prefixes that issuers give their tokens. */
export const ISSUED = new RegExp(
  String
    .raw`(?<![\w-])(?:(?:gh[pousr]_|github_pat_|glpat-|(?:ctx7)?sk-|[sr]k_(?:live|test)_|xox[abpr]-|npm_|hf_|` +
    String.raw`ntn_|sbp_|tvly-|lin_api_|figd_|sntry[su]_|AIza)(?=[\w-]{0,99}\d)[\w-]{20,}|AKIA[A-Z\d]{16}|` +
    String.raw`eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]{10,})`,
  "g",
);
export const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,500}(?=@)/g;
/** `name=value`, `Name: value` or `"name": "value"`, under a name that could be a credential's. */
export const PAIR = new RegExp(
  String
    .raw`(?<![\w/{.-])([\w-]{0,80}(?:key|token|secret|pass(?:word|wd|phrase)?|pwd|pat|auth(?:orization)?|sig))` +
    String.raw`(["']?[=:] ?["']?(?:(?:Bearer|Basic|Token) )?)([^\s"'&;,]+)`,
  "gi",
);

export function constantCase(name: string): string {
  return name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toUpperCase().split(/[^A-Z\d]+/).filter(Boolean).join(
    "_",
  );
}

export const isLiteral = (value: string): boolean => !REFERENCE.test(value) && !PLACEHOLDER.test(value);

export function isSecret(name: string, value: string): boolean {
  const key = constantCase(name);
  if (!isLiteral(value) || LOCATION.test(value) || PUBLIC_NAME.test(key)) return false;
  return SECRET_NAME.test(key) || (DOUBTFUL_NAME.test(key) && GENERATED.test(value));
}

/** Where a credential stands in a text. Its value is never part of this. */
export interface CredentialInText {
  kind: "token" | "password" | "private key";
  start: number;
  end: number;
  line: number;
  column: number;
}

const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n)+[A-Za-z\d+/]{40,}/g;
/** Documentation is full of made-up values. */
const MADE_UP =
  /x{4}|\.{3}|0{5}|12345|abcde|abc123|example|sample|dummy|fake|your|placeholder|redacted|change_?me|secret|passw|token|test[-_]?key/i;
/** The words of an identifier or a path, which a generated value does not have. */
const WORDS = /^[a-z\d]{1,12}(?:[_./-][a-z\d]{1,12})+$|^[A-Z\d_]+_[A-Z\d_]+$|^[A-Za-z_]\w*(?:\.\w+)+$/;
/** Saves the slower searches in nearly every text. */
const ASSIGNS_GENERATED = /[=:] ?["']?(?:\w+ )?[\w+/=.~-]{16}/;

/** In prose and code a name alone proves little, so the value must look generated. The first on each line. */
export function findCredentialsInText(text: string): CredentialInText[] {
  const spans: Pick<CredentialInText, "kind" | "start" | "end">[] = [];
  const add = (kind: CredentialInText["kind"], value: string, end: number): void => {
    if (!MADE_UP.test(value)) spans.push({ kind, start: end - value.length, end });
  };
  const looksGenerated = (value: string): boolean => GENERATED.test(value) && !WORDS.test(value);
  for (const { 0: token, index } of text.matchAll(ISSUED)) add("token", token, index + token.length);
  for (const { 0: key, index } of text.matchAll(PRIVATE_KEY)) add("private key", key, index + key.length);
  for (const { 0: line, index: offset } of text.matchAll(/^[^=:\n]*[=:].*/gm)) {
    if (!ASSIGNS_GENERATED.test(line)) continue;
    for (const { 0: password, index } of line.matchAll(URL_PASSWORD)) {
      if (looksGenerated(password)) add("password", password, offset + index + password.length);
    }
    for (const { 0: pair, 1: name, 3: typed, index } of line.matchAll(PAIR)) {
      const [value] = typed.split(/[`)\]\\]/, 1);
      const end = offset + index + pair.length - typed.length + value.length;
      if (isSecret(name, value) && looksGenerated(value)) add("token", value, end);
    }
  }
  const positionAt = positionFinder(text);
  const placed = spans.sort((a, b) => a.start - b.start).map((span) => ({
    ...span,
    ...positionAt(span.start),
  }));
  return placed.filter(({ line }, index) => line !== placed[index - 1]?.line);
}
