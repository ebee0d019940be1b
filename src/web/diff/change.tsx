import type { JSX } from "preact";
import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { cardName } from "../../core/model/card.js";
import { type DiffView, summaryOf } from "../../core/text/diff.js";
import { shortSha } from "../../core/text/plain.js";
import { perform } from "../actions/perform.js";
import { plainAction } from "../actions/table.js";
import { queryString } from "../lib/api.js";
import { useCell } from "../lib/cell.js";
import { go, useOldScroll } from "../lib/router.js";
import { CallButton } from "../parts/call-button.js";
import { Loading, Outside } from "../parts/text.js";
import { AtWork, Dock, ReviewBar } from "./dock.js";
import type { StartComment } from "./file.js";
import { Files } from "./files.js";
import { useLookAt, useVisit } from "./last-look.js";
import { DiffLinks, diffAddress } from "./links.js";
import { useDiff } from "./reading.js";
import { commentsIn, startComment, useReview } from "./review.js";
import { Reviewing } from "./thread.js";
import { useThreads } from "./threads.js";

type Props = { card: CardPageAnswer; diff: DiffView };

function Allow({ card, diff: { commit, complete } }: Props): JSX.Element {
  async function allow(key: string): Promise<void> {
    await perform(plainAction("allow"), card, key, { commit });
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

interface ChangeProps {
  card: CardPageAnswer;
  url: URL;
  onShown(commit: string): void;
}

/** The files, with all that was said about their lines. */
function Discussed({ card, diff }: Props): JSX.Element {
  const review = useReview(card);
  const [editing, edit] = useState<string | null>(null);
  const drafts = commentsIn(useCell(review).typed).filter(({ id, body }) => id === editing || body.trim() !== "");
  const { commit } = diff;
  const threads = useThreads(card, commit, drafts);
  const start = useCallback<StartComment>(
    (place) => edit(startComment(review, { ...place, commit })),
    [review, commit],
  );
  const mayComment = card.offered.includes("route");
  // The card is read again at each event, and thousands of lines must not be.
  const files = useMemo(
    () => <Files diff={diff} threads={threads} start={mayComment ? start : undefined} />,
    [diff, mayComment, start, JSON.stringify(threads)],
  );
  return <Reviewing.Provider value={{ card, editing, edit }}>{files}</Reviewing.Provider>;
}

function Shown({ card, query, onShown }: Omit<ChangeProps, "url"> & { query: string }): JSX.Element {
  const { diff, newer, problem, refresh } = useDiff(card, query);
  useOldScroll(diff !== undefined);
  useLookAt(card, query === "" || query.startsWith("?since=") ? diff?.commit : null);
  useEffect(() => void (diff?.commit && onShown(diff.commit)), [diff?.commit]);
  const mayAllow = Boolean(diff?.awaits_allow) && !newer && card.offered.includes("allow");
  const isOnGitHub = card.repo_url !== null && (query === "" || Boolean(diff?.awaits_allow));
  const news = (newer || problem) && (
    <div class="banner buttons" role="alert">
      {newer ? "The work has changed since this was shown." : problem}
      <button type="button" onClick={refresh}>
        {newer ? "Show it as it is now" : "Try again"}
      </button>
    </div>
  );
  return (
    <>
      {!diff && (news || <Loading />)}
      {diff?.unavailable && <p class="panel">{diff.unavailable}</p>}
      {diff?.commit && <Summary {...{ card, diff, mayAllow, isOnGitHub }} />}
      {diff && <Discussed card={card} diff={diff} />}
      <Dock>
        <AtWork card={card} />
        {diff && news}
        <ReviewBar card={card} />
      </Dock>
    </>
  );
}

/** The diff that the address asks for, below the links to the card's other diffs. */
export function Change({ card, url: { searchParams }, onShown }: ChangeProps): JSX.Element {
  const asked = ["run", "unpushed", "since"].map((name) => [name, searchParams.get(name) ?? ""]);
  const query = queryString(Object.fromEntries(asked));
  useVisit(card);
  return (
    <div class="change">
      <nav aria-label="Changes">
        <DiffLinks card={card} shown={query} />
      </nav>
      <Shown key={`${card.id}${query}`} {...{ card, query, onShown }} />
    </div>
  );
}
