/** What a check run says of itself. All of it is extra: what cannot be had still leaves the failure. */

import { stripVTControlCharacters } from "node:util";
import { clip } from "../../core/text/plain.js";
import { unless } from "../client/errors.js";
import type { CheckRunJson, Schemas } from "../payloads.js";
import type { RepoScope } from "../scope.js";

const LOG_WINDOW = 256 * 1024;
const LOG_LINES = 80;
const LOG_PATIENCE_MS = 15_000;
const PART_CHARACTERS = 12_000;

export const isActionsJob = ({ app }: CheckRunJson): boolean => app?.slug === "github-actions";

/** The last `characters` of a job's log, without colours. */
export async function readLog({ api, root }: RepoScope, jobId: number, characters: number): Promise<string> {
  const log = await api.stream(`${root}/actions/jobs/${jobId}/logs`, LOG_PATIENCE_MS);
  let tail = "";
  for await (const text of log.pipeThrough(new TextDecoderStream())) {
    tail += text;
    if (tail.length > 2 * characters) tail = tail.slice(-characters);
  }
  return stripVTControlCharacters(tail.slice(-characters));
}

/** The lines that lead up to the last error. What follows it is the runner cleaning up. */
async function endOfLog(scope: RepoScope, jobId: number): Promise<string> {
  const tail = await readLog(scope, jobId, LOG_WINDOW);
  const lines = tail.trimEnd().split(/\r?\n/);
  const end = lines.findLastIndex((line) => line.includes("##[error]")) + 1 || lines.length;
  const shown = lines
    .slice(Math.max(0, end - LOG_LINES), end)
    .map((line) => line.replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z /, ""));
  return shown.join("\n").slice(-PART_CHARACTERS);
}

/** A check run's title, summary, text and annotations. */
export async function wordsOf({ api, root }: RepoScope, run: CheckRunJson): Promise<string[]> {
  const { id, output } = run;
  const path = `${root}/check-runs/${id}/annotations`;
  const mayHaveSome = output?.annotations_count || run.conclusion === "cancelled";
  const annotations = mayHaveSome ? await unless([403, 404, 410], api.get<Schemas["check-annotation"][]>(path)) : null;
  const notes = (annotations ?? []).map(
    (note) => `${note.path}:${note.start_line}: ${note.annotation_level}: ${note.message}`,
  );
  return [output?.title, output?.summary, output?.text, notes.join("\n")].map((part) =>
    clip(part ?? "", PART_CHARACTERS),
  );
}

export async function reportOn(scope: RepoScope, run: CheckRunJson, words: string[]): Promise<string> {
  const log = isActionsJob(run) ? await endOfLog(scope, run.id).catch(() => "") : "";
  return [...words, log && `The end of its log:\n${log}`].filter(Boolean).join("\n\n");
}
