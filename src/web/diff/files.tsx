import type { JSX } from "preact";
import type { DiffView, FileChange } from "../../core/text/diff.js";
import { plural, shortSha } from "../../core/text/plain.js";
import { Counts, File, FileName, type StartComment } from "./file.js";
import { ThreadBox } from "./thread.js";
import type { Thread } from "./threads.js";

/** A longer list starts folded, so that the code is in sight. */
const OPEN_LIST = 12;

const idOf = ({ commit }: DiffView, index: number): string => `file-${shortSha(`${commit}`)}-${index}`;

function jumpTo(id: string): void {
  const file = document.getElementById(id);
  file?.setAttribute("open", "");
  file?.scrollIntoView();
  file?.querySelector("summary")?.focus({ preventScroll: true });
}

export function Files({
  diff,
  threads,
  start,
}: {
  diff: DiffView;
  threads: Thread[];
  start?: StartComment;
}): JSX.Element {
  const { files, total } = diff;
  const entry = (file: FileChange, index: number): JSX.Element => (
    <li key={index}>
      <button type="button" onClick={() => jumpTo(idOf(diff, index))}>
        <FileName file={file} /> <Counts {...file} />
      </button>
    </li>
  );
  const elsewhere = threads.filter((thread) => !files.some(({ path }) => path === thread.path));
  return (
    <>
      {elsewhere.length > 0 && (
        <details class="diff-file" open>
          <summary class="file-top">On files that are not in this diff</summary>
          {elsewhere.map((thread) => (
            <ThreadBox key={thread.key} thread={thread} />
          ))}
        </details>
      )}
      {files.length > 0 && (
        <details class="panel file-list" open={files.length <= OPEN_LIST}>
          <summary>Files</summary>
          <ul>{files.map(entry)}</ul>
        </details>
      )}
      {files.map((file, index) => (
        <File
          key={idOf(diff, index)}
          id={idOf(diff, index)}
          file={file}
          threads={threads.filter(({ path }) => path === file.path)}
          start={start}
        />
      ))}
      {total.files > files.length && (
        <p class="banner">Not listed: {plural(total.files - files.length, "more file")}.</p>
      )}
    </>
  );
}
