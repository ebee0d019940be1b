import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import type { RouteAnswer } from "../../core/board/board.js";
import { cardName } from "../../core/model/card.js";
import { type DiffView, type FileChange, summaryOf } from "../../core/text/diff.js";
import { plural, shortSha } from "../../core/text/plain.js";
import { post, queryString } from "../lib/api.js";
import { tell } from "../lib/notices.js";
import { go, useOldScroll } from "../lib/router.js";
import { CallButton } from "../parts/call-button.js";
import { Loading, Outside } from "../parts/text.js";
import { Counts, File, FileName, type LineComment } from "./file.js";
import { DiffLinks, diffAddress } from "./links.js";
import { useDiff } from "./reading.js";

type Props = { card: CardPageAnswer; diff: DiffView };

/** A longer list starts folded, so that the code is in sight. */
const OPEN_LIST = 12;

const idOf = ({ commit }: DiffView, index: number): string => `file-${shortSha(`${commit}`)}-${index}`;

function Allow({ card, diff: { commit, complete } }: Props): JSX.Element {
  async function allow(): Promise<void> {
    await post(`/cards/${card.id}/allow`, { commit });
    tell({ text: `${cardName(card)} was allowed.` });
    // The work is about to be pushed, so a reader who is still on its diff goes to the card.
    if (location.pathname === diffAddress(card)) go(`/cards/${cardName(card)}`);
  }
  return (
    <div class="buttons">
      <CallButton class={complete ? "primary" : undefined} run={allow}>
        Allow {shortSha(`${commit}`)}
        {!complete && ", with what is not shown"}
      </CallButton>
      <small>This commit is then pushed, and CI runs it with the repository's secrets.</small>
    </div>
  );
}

function Summary({
  card,
  diff,
  mayAllow,
  isOnGitHub,
}: Props & { mayAllow: boolean; isOnGitHub: boolean }): JSX.Element {
  const { from, commit, total, notes, cautions } = diff;
  return (
    <section class="panel stack" aria-label="Summary">
      <div class="line">
        <b>{summaryOf(total)}</b>
        <code>
          {shortSha(`${from}`)}..{shortSha(`${commit}`)}
        </code>
        {isOnGitHub && <Outside href={`${card.repo_url}/compare/${from}...${commit}`}>Read it on GitHub</Outside>}
        {notes.join(" ")}
        {total.added + total.deleted > 0 && card.offered.includes("route") && (
          <span class="last">Press a line's number to give feedback on it.</span>
        )}
      </div>
      {cautions.length > 0 && (
        <ul class="banner">
          {cautions.map((caution) => (
            <li key={caution}>{caution}</li>
          ))}
        </ul>
      )}
      {mayAllow && <Allow card={card} diff={diff} />}
    </section>
  );
}

function jumpTo(id: string): void {
  const file = document.getElementById(id);
  file?.setAttribute("open", "");
  file?.scrollIntoView();
  file?.querySelector("summary")?.focus({ preventScroll: true });
}

function Files({ diff, comment }: { diff: DiffView; comment?(comment: LineComment): Promise<void> }): JSX.Element {
  const { files, total } = diff;
  const entry = (file: FileChange, index: number): JSX.Element => (
    <li key={index}>
      <button type="button" onClick={() => jumpTo(idOf(diff, index))}>
        <FileName file={file} /> <Counts {...file} />
      </button>
    </li>
  );
  return (
    <>
      <details class="panel file-list" open={files.length <= OPEN_LIST}>
        <summary>Files</summary>
        <ul>{files.map(entry)}</ul>
      </details>
      {files.map((file, index) => (
        <File key={idOf(diff, index)} id={idOf(diff, index)} file={file} comment={comment} />
      ))}
      {total.files > files.length && (
        <p class="banner">Not listed: {plural(total.files - files.length, "more file")}.</p>
      )}
    </>
  );
}

function Shown({ card, query }: { card: CardPageAnswer; query: string }): JSX.Element {
  const { diff, newer, problem, refresh } = useDiff(card, query);
  const [name, commit, mayComment] = [cardName(card), diff?.commit, card.offered.includes("route")];
  const comment = useCallback(
    async (fields: LineComment): Promise<void> => {
      const { routed, queued } = await post<RouteAnswer>(`/cards/${name}/route`, { ...fields, commit });
      if (!routed && !queued) throw new Error(`Nothing was sent: ${name} is finished, or already has this feedback.`);
      tell({ text: routed ? `${name} goes back to its author.` : `${name} has your feedback.` });
    },
    [name, commit],
  );
  // The card is read again at each event, and thousands of lines must not be.
  const files = useMemo(
    () => diff && diff.files.length > 0 && <Files diff={diff} comment={mayComment ? comment : undefined} />,
    [diff, mayComment, comment],
  );
  useOldScroll(diff !== undefined);
  const mayAllow = Boolean(diff?.awaits_allow) && !newer && card.offered.includes("allow");
  const isOnGitHub = card.repo_url !== null && (query === "" || Boolean(diff?.awaits_allow));
  return (
    <>
      {(newer || problem) && (
        <div class="banner buttons" role="alert">
          {newer ? "The work has changed since this was shown." : problem}
          <button type="button" onClick={refresh}>
            {newer ? "Show it as it is now" : "Try again"}
          </button>
        </div>
      )}
      {!diff && !problem && <Loading />}
      {diff?.unavailable && <p class="panel">{diff.unavailable}</p>}
      {diff?.commit && <Summary {...{ card, diff, mayAllow, isOnGitHub }} />}
      {files}
    </>
  );
}

/** The diff that the address asks for, below the links to the card's other diffs. */
export function Change({ card, url: { searchParams } }: { card: CardPageAnswer; url: URL }): JSX.Element {
  const query = queryString({ run: searchParams.get("run") ?? "", unpushed: searchParams.get("unpushed") ?? "" });
  return (
    <>
      <nav aria-label="Changes">
        <DiffLinks card={card} shown={query} />
      </nav>
      <Shown key={`${card.id}${query}`} card={card} query={query} />
    </>
  );
}
