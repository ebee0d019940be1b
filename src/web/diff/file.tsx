import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { type FileChange, hidesCharacters, traitsOf } from "../../core/text/diff.js";
import { revealName } from "../../core/text/invisible.js";
import type { PlaceView } from "../../core/views/cards.js";
import { Lines } from "./lines.js";
import { filesOf, type Hunk, hunkUpTo, type Row } from "./rows.js";
import { ThreadBox } from "./thread.js";
import { rowOf, type Thread } from "./threads.js";

export type StartComment = (place: Omit<PlaceView, "commit">) => void;

interface Props {
  file: FileChange;
  id: string;
  threads: Thread[];
  /** Left out where no feedback can be given. */
  start?: StartComment;
}

export function Counts({ added, deleted }: { added: number; deleted: number }): JSX.Element {
  return (
    <span class="counts">
      {added > 0 && <span class="more">+{added}</span>} {deleted > 0 && <span class="less">−{deleted}</span>}
    </span>
  );
}

export function FileName({ file }: { file: FileChange }): JSX.Element {
  const { path, former_path, status } = file;
  const hides = useMemo(() => hidesCharacters(file), [file]);
  const traits = status === "modified" ? traitsOf(file) : [status, ...traitsOf(file)];
  return (
    <span class="file-name">
      <code>
        {former_path !== null && <bdi>{revealName(former_path)} → </bdi>}
        <bdi>{revealName(path)}</bdi>
      </code>{" "}
      {traits.map((trait) => (
        <span key={trait} class="badge">
          {trait}
        </span>
      ))}
      {hides && <span class="badge warn">invisible characters</span>}
      {file.patch === null && <span class="badge bad">not shown</span>}
    </span>
  );
}

function whyNoLines({ patch, binary, status }: FileChange): string {
  if (binary) return "It is binary, so its content is not shown.";
  if (patch === null) return "It is past the limit, so its lines are not shown.";
  return status === "added" || status === "deleted" ? "It is empty." : "Its content is the same.";
}

function Body({ file, threads, start }: Props): JSX.Element {
  const hunks = useMemo(() => (file.patch ? filesOf(file.patch).flatMap(({ hunks }) => hunks) : []), [file]);
  const startAt = useCallback(
    (row: Row, hunk: Hunk) => {
      const line = row.after ?? row.before ?? null;
      start?.({ path: file.path, line, deleted: row.kind === "deleted", hunk: hunkUpTo(hunk, row) });
    },
    [file, start],
  );
  const rows = hunks.flatMap((hunk) => hunk.rows);
  const placed = threads.map((thread) => ({ thread, row: rowOf(rows, thread) }));
  const below = (row?: Row): JSX.Element[] =>
    placed
      .filter((each) => each.row === row)
      .map(({ thread }) => <ThreadBox key={thread.key} thread={thread} isAway={!row} />);
  return (
    <>
      {below()}
      {hunks.length > 0 ? (
        <Lines path={file.path} hunks={hunks} commenting={{ start: start && startAt, below }} />
      ) : (
        <p class="empty">{whyNoLines(file)}</p>
      )}
    </>
  );
}

export function File(props: Props): JSX.Element {
  const { file, id, threads, start } = props;
  // A comment in one file must not draw the lines of all.
  const body = useMemo(() => <Body {...props} />, [file, start, JSON.stringify(threads)]);
  return (
    <details class="diff-file" id={id} open>
      <summary class="file-top">
        <FileName file={file} /> <Counts {...file} />
      </summary>
      {body}
    </details>
  );
}
