import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { parseCardId } from "../api/card-id.js";
import { askForNewCard } from "./actions/new-card.js";
import { askForPause, PauseBanners } from "./actions/pause.js";
import { BoardPage } from "./board/page.js";
import { CardPage } from "./card/page.js";
import { ConnectPage } from "./connect.js";
import { DiffPage } from "./diff/page.js";
import { useCell } from "./lib/cell.js";
import { connection, lastMove, listenToServer } from "./lib/live.js";
import { dismiss, notices } from "./lib/notices.js";
import { place } from "./lib/router.js";
import { mayAct, signOut, useSession } from "./lib/session.js";
import { pressShortcut } from "./lib/shortcuts.js";
import { CallButton } from "./parts/call-button.js";
import { closeDialog, dialog } from "./parts/dialog.js";
import { Icon } from "./parts/icon.js";
import { NotFound } from "./parts/text.js";
import { PlotsPage } from "./plots/page.js";
import { SchedulesPage } from "./schedules.js";

/** A busy board must not talk without pause. */
const ANNOUNCE_MS = 3000;
const STATES = { connecting: "Connecting", live: "Live", lost: "Offline" };

function View({ url }: { url: URL }): JSX.Element {
  if (url.pathname === "/") return <BoardPage url={url} />;
  if (url.pathname === "/plots") return <PlotsPage url={url} />;
  if (url.pathname === "/schedules") return <SchedulesPage />;
  if (url.pathname === "/connect") return <ConnectPage />;
  const id = parseCardId(/^\/cards\/([^/]+)/.exec(url.pathname)?.[1] ?? "");
  if (id !== null && url.pathname.endsWith("/diff")) return <DiffPage key={id} id={id} url={url} />;
  if (id !== null) return <CardPage key={id} id={id} />;
  return <NotFound why="There is no such page." />;
}

function Announcements(): JSX.Element {
  const all = useCell(notices);
  const shown = all.filter((notice) => !notice.undo || notice === all.findLast(({ undo }) => undo));
  const moves = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    const timer = setInterval(() => {
      if (moves.current && moves.current.textContent !== lastMove.value) moves.current.textContent = lastMove.value;
    }, ANNOUNCE_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      <div class="toasts" role="status">
        {shown.map((notice, index) => (
          <div key={`${index} ${notice.text}`} class={notice.isFailure ? "toast failure" : "toast"}>
            {notice.text}
            {notice.isFailure && (
              <button type="button" onClick={() => dismiss(notice)}>
                Dismiss
              </button>
            )}
            {notice.undo && (
              <CallButton shortcut="u" about="Undo" run={notice.undo} onDone={() => dismiss(notice)}>
                Undo
              </CallButton>
            )}
          </div>
        ))}
      </div>
      <p ref={moves} class="unseen" aria-live="polite" />
    </>
  );
}

const OpenDialog = (): JSX.Element | null => useCell(dialog);

export function Shell(): JSX.Element {
  const url = useCell(place);
  const state = useCell(connection);
  const session = useSession();
  const { github, demo, login } = session;
  const main = useRef<HTMLElement>(null);
  useEffect(listenToServer, []);
  useEffect(() => {
    addEventListener("keydown", pressShortcut);
    return () => removeEventListener("keydown", pressShortcut);
  }, []);
  // Upon leaving a view, so that the first one leaves the focus at the top of the page.
  useEffect(
    () => () => {
      closeDialog();
      main.current?.focus({ preventScroll: true });
    },
    [url.pathname],
  );
  const tab = (path: string, name: string): JSX.Element => (
    <a href={path} aria-current={url.pathname === path && "page"}>
      {name}
    </a>
  );
  return (
    <>
      <header>
        <a class="skip" href="#main">
          Skip to content
        </a>
        <a class="brand" href="/">
          <img src="/favicon.svg" alt="" width="24" height="24" /> <span class="roomy">kanbounce</span>
        </a>
        {demo && <span class="badge warn">Demo</span>}
        <nav class="tabs" aria-label="Views">
          {tab("/", "Board")}
          {tab("/plots", "Plots")}
          {tab("/schedules", "Schedules")}
          {login === null && tab("/connect", github === "none" ? "Connect GitHub" : "Setup")}
        </nav>
        <span class={`connection ${state}`}>{STATES[state]}</span>
        <span class="who">{login ?? "Operator"}</span>
        <CallButton class="quiet" run={signOut}>
          Sign out
        </CallButton>
        {mayAct(session) && (
          <>
            <button type="button" aria-haspopup="dialog" onClick={askForPause}>
              Pause…
            </button>
            <button type="button" class="primary" aria-keyshortcuts="n" onClick={askForNewCard}>
              <Icon name="plus" /> <span class="roomy">New card</span>
            </button>
          </>
        )}
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        {state === "lost" && (
          <p class="banner" role="alert">
            The server is not answering, so this may be out of date. The page reconnects by itself.
          </p>
        )}
        <PauseBanners />
        <View url={url} />
        <Announcements />
        <OpenDialog />
      </main>
    </>
  );
}
