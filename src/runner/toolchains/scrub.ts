/** Takes the logins out of a file of settings, whatever its format, and leaves a file that its tool still reads. */

/** A name that ends so holds a secret. Bundler names a login after its host. */
const NAME = String.raw`(?:_auth|authident|passw(?:or)?d|passphrase|[_.]pa(?:ss|t)|token|secret|(?:api|access|secret)[_-]?key|gpr\.key|extraheader|BUNDLE_(?!MIRROR__|BUILD__|LOCAL__)\w+__\w+|BUNDLE_HTTPS?://\S+/)`;
/** A variable or a call only says where the secret is, and `setup_env` may be there to give it. */
const REFERENCE = String.raw`\$[{(]|\$\w+(?:["'@<]|$)|[\w.]+\(`;
const LITERAL = String.raw`(?!["']?(?:${REFERENCE})|(?:true|false)(?![^\s;,]))`;
/** A byte order mark and a pasted no-break space count too. */
const BLANK = String.raw`[^\S\r\n]`;
const SETS = `${NAME}["']?${BLANK}*[=:]${BLANK}*`;
/** Yarn and csh need no sign between a name and its value. */
const SETS_UNSIGNED = String.raw`(?:${NAME}"|:_(?:auth|authToken|password)|setenv${BLANK}+\w*${NAME})${BLANK}+(?![=:])`;
/** What may stand before a name in its line: a comment's sign, or git's section. */
const LINE_START = String.raw`^(?:${BLANK}|[#;])*(?:\[[^\]\r\n]*\]${BLANK}*)?[^\s=]*`;

const rule = (pattern: string, replacement: string): [RegExp, string] => [new RegExp(pattern, "gim"), replacement];

const RULES = [
  rule(String.raw`(?<!ssh)://(?![^\s/"<>]*\$\{[^}]*\}@)[^\s/"<>]*@`, "://"),
  rule(String.raw`(proxy[ \t]*[=:][ \t]*["']?)${LITERAL}[^\s/"']+@`, "$1"),
  rule(String.raw`(https?://[^\s?"'<>]+)\?[^\s"'<>]+`, "$1"),
  rule("-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?-----END [A-Z ]*-----", ""),
  rule(String.raw`(<[\w.-]*${NAME}(?:\s[^<>/]*)?>)(?!\s*\$\{)(?:<!\[CDATA\[[^]*?\]\]>|[^<])+`, "$1"),
  rule("<httpHeaders>[^]*?</httpHeaders>", ""),
  // A variable's default, and TOML's long strings.
  rule(String.raw`(\$\{\w*${NAME}:?[-=])[^$}\r\n]+(?=\})`, "$1"),
  rule(String.raw`(${SETS})("""|''')[^]*?\2`, '$1""'),
  // A value in quotes, one that has the rest of its line, and one within a command.
  rule(String.raw`(${SETS}|${NAME}["']?[ \t]+|\bpassword\()${LITERAL}(["'])(?:\\.|(?!\2).)+\2`, "$1$2$2"),
  rule(String.raw`(${LINE_START}(?:${SETS}|${SETS_UNSIGNED}))${LITERAL}[^\s"'].*`, '$1""'),
  rule(`(${NAME}=)${LITERAL}[^\\s"';]+`, "$1"),
];

/** The format of .netrc, which apt has too. It holds nothing but logins. */
const NETRC = /^\s*(?:[Mm]achine\s+\S+|default)(?:\s+(?:#.*$|(?:port|account)\s+\S+))*\s+(?:[Ll]ogin|[Pp]assword)\s/m;

/** Null if the text holds no login. Maven comes with passwords in comments, as examples. */
export function withoutLogins(written: string): string | null {
  if (NETRC.test(written)) return "";
  const text = written.replace(/<!--.*?-->/gs, "");
  const scrubbed = RULES.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
  return scrubbed === text ? null : scrubbed;
}
