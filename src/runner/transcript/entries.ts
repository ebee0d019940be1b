/** A log does not say which program wrote it, and its profile may have changed since, so each line is told by its form. */

import type { Entry } from "../../core/text/transcript.js";
import { parseOrNull } from "../tools/json.js";
import { acp } from "./acp.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import type { Format } from "./parts.js";

/** Gemini is before Codex, whose errors have fewer fields. */
const FORMATS = [acp, claude, opencode, gemini, codex];

export const entriesOfEvent: Format = (event) => {
  for (const format of FORMATS) {
    const entries = format(event);
    if (entries) return entries;
  }
  return null;
};

export function entriesOfLine(line: string): Entry[] {
  const entries = line.startsWith("{") ? entriesOfEvent(parseOrNull(line)) : null;
  return entries ?? [{ kind: "output", text: `${line}\n`, piece: true }];
}
