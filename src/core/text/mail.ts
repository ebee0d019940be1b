const ATTRIBUTION =
  /^(?:On|Am|Le|El|Op|Il|Em) .{5,300}(?:wrote|schrieb.{0,200}|écrit|escribió|schreef.{0,200}|scritto|escreveu) ?:$/;
const FORWARD_HEADER = /^(?:-{2,} ?Original Message ?-{2,}|_{10,})$/i;
const SIGNATURE = /\n(?:Sent from my \w+|Get Outlook for \w+)$/;

/** Where the quoted message starts, if nothing but a signature follows it. */
function quotedTailStart(lines: string[]): number | undefined {
  const signature = lines.lastIndexOf("--");
  const message = signature === -1 ? lines : lines.slice(0, signature);
  const lastOwn = message.findLastIndex((line) => line !== "" && !line.startsWith(">"));
  const firstQuoted = message.findIndex((line, at) => at > lastOwn && line !== "");
  if (firstQuoted === -1) return undefined;
  if (ATTRIBUTION.test(message[firstQuoted]?.slice(1).trim() ?? "")) return firstQuoted;
  // Mail programs wrap a long attribution over two lines.
  return [lastOwn, lastOwn - 1].find((at) => at >= 0 && ATTRIBUTION.test(message.slice(at, lastOwn + 1).join(" ")));
}

/** A reply by e-mail ends with the message that it answers, in someone else's words. */
export function withoutMailTail(text: string): string {
  const lines = text.split("\n");
  const trimmed = lines.map((line) => line.trim());
  const header = trimmed.findIndex((line, at) => FORWARD_HEADER.test(line) && trimmed[at + 1]?.startsWith("From:"));
  const end = header === -1 ? quotedTailStart(trimmed) : header;
  return end === undefined ? text : lines.slice(0, end).join("\n").trimEnd().replace(SIGNATURE, "").trimEnd();
}
