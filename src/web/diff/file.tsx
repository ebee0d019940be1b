import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type FileChange, hidesCharacters, traitsOf } from "../../core/text/diff.js";
import { revealName } from "../../core/text/invisible.js";
import type { Values } from "../lib/drafts.js";
import { Form } from "../parts/form.js";
import { Markdown } from "../parts/markdown.js";
import { type Commenting, Lines, lineName } from "./lines.js";
import { filesOf, type Hunk, hunkUpTo, type Row } from "./rows.js";

/** The fields of `route` that make a comment on a line. */
export interface LineComment {
  feedback: string;
  path: string;
  line?: number;
  deleted: boolean;
  hunk: string;
}

interface Props {
  file: FileChange;
  id: string;
  /** Left out where no feedback can be given. */
  comment?(comment: LineComment): Promise<void>;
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

function CommentForm(props: {
  draft: string;
  row: Row;
  send(values: Values): Promise<void>;
  close(): void;
}): JSX.Element {
  const { draft, row, send, close } = props;
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const opener = ref.current?.previousElementSibling?.querySelector("button");
    ref.current?.querySelector("textarea")?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, []);
  const hint = "It goes to the author as feedback. A card that waits for you goes back to work at once.";
  const field = { name: "feedback", label: `Feedback on ${lineName(row)}`, hint, long: true, required: true };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the form in it
    <div ref={ref} class="line-comment" onKeyDown={({ key }) => key === "Escape" && close()}>
      <Form draft={draft} fields={[field]} submit="Send" about="Your feedback" send={send} onSent={close}>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </Form>
    </div>
  );
}

function useCommenting({ file: { path }, id, comment }: Props): Commenting {
  const [open, setOpen] = useState<{ row: Row; hunk: Hunk } | null>(null);
  const [sent, setSent] = useState<{ row: Row; text: string }[]>([]);
  const start = useCallback((row: Row, hunk: Hunk) => setOpen({ row, hunk }), []);
  function form(row: Row, hunk: Hunk): JSX.Element {
    async function send({ feedback = "" }: Values): Promise<void> {
      const line = { line: row.after ?? row.before, deleted: row.kind === "deleted" };
      await comment?.({ feedback, path, ...line, hunk: hunkUpTo(hunk, row) });
      setSent((earlier) => [...earlier, { row, text: feedback }]);
    }
    return <CommentForm draft={`${id} ${path} ${lineName(row)}`} row={row} send={send} close={() => setOpen(null)} />;
  }
  function below(row: Row): JSX.Element | null {
    const texts = sent.filter((each) => each.row === row);
    if (open?.row !== row && texts.length === 0) return null;
    return (
      <>
        {comment && open?.row === row && form(row, open.hunk)}
        {texts.map(({ text }, index) => (
          <div key={index} class="line-comment">
            <small>Sent as feedback</small>
            <Markdown text={text} />
          </div>
        ))}
      </>
    );
  }
  return { start: comment && start, below };
}

function whyNoLines({ patch, binary, status }: FileChange): string {
  if (binary) return "It is binary, so its content is not shown.";
  if (patch === null) return "It is past the limit, so its lines are not shown.";
  return status === "added" || status === "deleted" ? "It is empty." : "Its content is the same.";
}

export function File(props: Props): JSX.Element {
  const { file, id } = props;
  const hunks = useMemo(() => (file.patch ? filesOf(file.patch).flatMap(({ hunks }) => hunks) : []), [file]);
  const commenting = useCommenting(props);
  return (
    <details class="diff-file" id={id} open>
      <summary class="file-top">
        <FileName file={file} /> <Counts {...file} />
      </summary>
      {hunks.length > 0 ? (
        <Lines path={file.path} hunks={hunks} commenting={commenting} />
      ) : (
        <p class="empty">{whyNoLines(file)}</p>
      )}
    </details>
  );
}
