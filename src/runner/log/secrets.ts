import type { Sink } from "../tools/lines.js";

const MASK = "[redacted]";
// A shorter value turns up in ordinary text.
const SHORTEST = 8;
const SHORTEST_LINE = 20;
const TOKEN_PREFIXES = ["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"];
const LONGEST_TOKEN = 2048;
const TOKEN_PREFIX = `(?:${TOKEN_PREFIXES.join("|")})`;
const TOKEN = `${TOKEN_PREFIX}(?:\\d{1,20}_eyJ[\\w.-]{36,${LONGEST_TOKEN}}|\\w{36,${LONGEST_TOKEN}})`;
const UNFINISHED_TOKEN = new RegExp(`${TOKEN_PREFIX}[\\w.-]*$`);

const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(_|$)|(^|_)(PASS|PAT|AUTH)$/i;
const SETTING_NAME = /_(FILE|PATH|DIR|ID|NAME|TYPE|MODE|HELPER|LIMIT|TTL|MS)$|MAX_/i;
const SECRET_SHAPE = /^(sk-|xox[a-z]-|glpat-|AIza|eyJ)[\w.-]{16,}$|PRIVATE KEY-----/;
const FILE_PATH = /^(~|\.{1,2})?\/[\w.@ /-]*$/;

/** What is secret in a variable, going by its name and its shape. */
export function secretsIn(name: string, value: string): string[] {
  const random = (text: string): string[] =>
    (text.match(/[A-Za-z0-9]{24,}/g) ?? []).filter((word) => /\d/.test(word) && /[A-Za-z]/.test(word));
  if (/^[a-z][a-z0-9+.-]*:\/\//i.test(value) && URL.canParse(value)) {
    const { username, password, searchParams } = new URL(value);
    const inQuery = [...searchParams].flatMap(([key, text]) => secretsIn(key, text));
    return [...(password ? [password] : random(username)), ...inQuery];
  }
  const named = SECRET_NAME.test(name) && !SETTING_NAME.test(name);
  if (FILE_PATH.test(value) && !(named && /^\/[A-Za-z0-9/]{30,}$/.test(value))) return [];
  if (named || SECRET_SHAPE.test(value)) return [value];
  return SETTING_NAME.test(name) ? [] : random(value);
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const asCode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A tool may print a secret in JSON, as JavaScript, Python, Go or PHP writes that, and its agent then puts that in JSON. */
function spellingsOf(secret: string): string[] {
  const json = inJson(secret);
  const ascii = json.replace(/[^ -~]/g, asCode);
  const printed = [json, ascii, json.replace(/[<>&]/g, asCode), ascii.replaceAll("/", "\\/")];
  return [secret, ...printed, ...printed.map(inJson), encodeURIComponent(Buffer.from(secret).toString())];
}

/** The values that must not leave a run, and anything shaped like a GitHub token. */
export class Secrets {
  /** The secrets as bytes, one to a character, so that binary output and split characters pass through unharmed. */
  private readonly known = new Set<string>();
  private pattern = new RegExp(TOKEN, "y");
  /** Where `pattern` is worth trying. V8 does not optimize a pattern that is long enough to hold an App's key. */
  private starts = TOKEN_PREFIX;

  constructor(values: Iterable<string>) {
    for (const value of values) this.add(value);
  }

  add(value: string): void {
    // The lines of a key are looked for one by one, so that it is found however it is indented or escaped.
    const lines = value.trim().split(/\s*(?:\n|\\n)\s*/);
    const parts = lines.length > 1 ? lines.filter((line) => line.length >= SHORTEST_LINE && !/^-----/.test(line)) : [];
    for (const part of [value.trim(), ...parts].filter(({ length }) => length >= SHORTEST)) {
      for (const form of spellingsOf(part)) this.known.add(Buffer.from(form).toString("latin1"));
    }
    const longestFirst = [...this.known].sort((one, other) => other.length - one.length);
    this.pattern = new RegExp([...longestFirst.map(literal), TOKEN].join("|"), "y");
    this.starts = [...new Set(longestFirst.map((secret) => literal(secret.slice(0, SHORTEST)))), TOKEN_PREFIX].join(
      "|",
    );
  }

  /** `secret` is as `stream` found it, one byte to a character. */
  knows(secret: string): boolean {
    return this.known.has(secret);
  }

  redact(text: string): string {
    return this.replace(Buffer.from(text), () => MASK).toString();
  }

  /** Like `redact`, but each byte keeps its place. */
  mask(bytes: Uint8Array): Buffer {
    const over = ({ length }: string): string => (length < MASK.length ? "" : MASK).padEnd(length, "*");
    return this.replace(Buffer.from(bytes), over);
  }

  /** Whether more text could turn the end of `text` into a secret. */
  mayEndInSecret(text: string): boolean {
    const bytes = Buffer.from(text).toString("latin1");
    return this.safeLength(bytes) < bytes.length;
  }

  /** Redacts every string in plain data. */
  redactAll<T>(data: T): T {
    return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
      typeof value === "string" ? this.redact(value) : value,
    );
  }

  /** Redacts a stream, holding back only an end that the next chunk could turn into a secret. */
  stream(pass: (chunk: Buffer) => void, onFound?: (secret: Buffer) => void): Sink {
    let held = "";
    const release = (text: string, safeLength: number): void => {
      let redacted = "";
      let from = 0;
      let cut = safeLength;
      for (const { 0: secret, index } of this.foundIn(text)) {
        if (index + secret.length > cut) {
          cut = Math.min(cut, index);
          break;
        }
        onFound?.(Buffer.from(secret, "latin1"));
        redacted += text.slice(from, index) + MASK;
        from = index + secret.length;
      }
      held = text.slice(cut);
      pass(Buffer.from(redacted + text.slice(from, cut), "latin1"));
    };
    return {
      write: (chunk) => {
        const text = held + chunk.toString("latin1");
        release(text, this.safeLength(text));
      },
      end: () => release(held, held.length),
    };
  }

  private *foundIn(text: string): Generator<RegExpExecArray> {
    const starts = new RegExp(this.starts, "g");
    for (let start = starts.exec(text); start; start = starts.exec(text)) {
      this.pattern.lastIndex = start.index;
      const found = this.pattern.exec(text);
      starts.lastIndex = start.index + (found?.[0].length ?? 1);
      if (found) yield found;
    }
  }

  private replace(bytes: Buffer, maskOf: (secret: string) => string): Buffer {
    const text = bytes.toString("latin1");
    let [replaced, from] = ["", 0];
    for (const { 0: secret, index } of this.foundIn(text)) {
      replaced += text.slice(from, index) + maskOf(secret);
      from = index + secret.length;
    }
    return from === 0 ? bytes : Buffer.from(replaced + text.slice(from), "latin1");
  }

  private safeLength(text: string): number {
    const last = text.slice(-2 * LONGEST_TOKEN);
    let safe = text.length - (UNFINISHED_TOKEN.exec(last)?.[0].length ?? 0);
    for (const secret of [...this.known, ...TOKEN_PREFIXES]) {
      const first = secret.charAt(0);
      let at = text.indexOf(first, text.length - secret.length + 1);
      while (at >= 0 && at < safe && !secret.startsWith(text.slice(at))) at = text.indexOf(first, at + 1);
      if (at >= 0) safe = Math.min(safe, at);
    }
    return safe;
  }
}
