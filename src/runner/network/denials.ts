/** macOS tells only the program that it was denied a port on loopback, so the board goes by what that prints. */

import type { Readable } from "node:stream";

const LOOPBACK = String.raw`(?:localhost|127\.0\.0\.1|::1)`;
const DENIED = "operation not permitted";

/** An agent's events have a tool's output as one line of JSON, so no sign counts on a line's end. */
const SIGN = new RegExp(
  [
    // Node
    String.raw`listen EPERM: ${DENIED} [\d:]`,
    `connect EPERM ${LOOPBACK}`,
    // Go
    String.raw`listen (?:tcp|udp)[46]? \S{1,60} bind: ${DENIED}`,
    String.raw`dial tcp[46]? \[?${LOOPBACK}\S{1,8} connect: ${DENIED}`,
    // Python, by its traceback or as asyncio says it, and Ruby
    String.raw`\.bind\([^]{0,200}\[Errno 1\] ${DENIED}`,
    `bind on address [^]{0,80}${DENIED}`,
    String.raw`${DENIED} - (?:bind\(2\)|connect\(2\) for \\?"${LOOPBACK})`,
    // Java
    `SocketException: ${DENIED}`,
    // Rust, where it says what it tried
    String.raw`(?:\bbind|\blisten|${LOOPBACK})[^\n]{0,120}${DENIED}(?: \(os error 1\)|\\?" })`,
  ].join("|"),
  "i",
);
/** The overlap is longer than the longest sign, which two chunks may share. */
const OVERLAP = 300;

export function watchForDenials(output: Readable, onDenied: () => void): void {
  let text = "";
  output.on("data", (chunk: Buffer) => {
    text = text.slice(-OVERLAP) + chunk.toString("latin1");
    if (SIGN.test(text)) onDenied();
  });
}
