/** Other people's text is only ever a text node, and only an http(s) address is ever a link. */

import type { ComponentChildren, JSX } from "preact";
import type { Column } from "../../core/ports/overview-store.js";
import { shortSha } from "../../core/text/plain.js";
import type { CardSummary } from "../../core/views/cards.js";
import type { Problem } from "../lib/api.js";
import { ago, columnName, placeName } from "../lib/words.js";

const ADDRESS = /(https?:\/\/[^\s<>"'`]*[^\s<>"'`.,;:!?)\]])/i;

export function Outside(props: { href?: string | null; shortcut?: string; children: ComponentChildren }): JSX.Element {
  const { href, shortcut, children } = props;
  if (!href || !/^https?:\/\//i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noreferrer" draggable={false} aria-keyshortcuts={shortcut}>
      {children}
    </a>
  );
}

/** What is between backticks is set as code. */
export const withCode = (text: string): ComponentChildren =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

/** `hasCode` is for the board's own words: in a program's, a backtick is a backtick. */
export function Prose({ text, hasCode }: { text: string; hasCode?: boolean }): JSX.Element {
  const plain = (part: string): ComponentChildren => (hasCode ? withCode(part) : part);
  const parts = text
    .split(ADDRESS)
    .map((part, index) => (index % 2 ? <Outside href={part}>{part}</Outside> : plain(part)));
  return (
    <p class="prose" dir="auto">
      {parts}
    </p>
  );
}

export function When({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at} title={new Date(at).toString()}>
      {ago(at)}
    </time>
  );
}

export function Commit({ sha, repoUrl }: { sha: string; repoUrl: string | null }): JSX.Element {
  return (
    <Outside href={repoUrl && `${repoUrl}/commit/${sha}`}>
      <code>{shortSha(sha)}</code>
    </Outside>
  );
}

export const RepoName = ({ card: { repo, local_repo } }: { card: CardSummary }): JSX.Element => (
  <span class="repo" title={local_repo ?? repo ?? undefined}>
    <bdi>{local_repo === null ? repo : placeName(local_repo)}</bdi>
  </span>
);

export const LaneName = ({ lane }: { lane: Column }): JSX.Element => (
  <span class="lane-name" data-lane={lane}>
    {columnName(lane)}
  </span>
);

export const Refusal = ({ text, id }: { text?: string | null; id?: string }): JSX.Element | null =>
  text ? (
    <p id={id} class="refusal" role="alert">
      {withCode(text)}
    </p>
  ) : null;

/** A server that does not answer is reported once, at the top of the page. */
export const ReadingFault = ({ problem }: { problem?: Problem }): JSX.Element | null =>
  problem?.status === 0 ? null : <Refusal text={problem?.message} />;

export function Blank({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="blank">
      <img src="/favicon.svg" alt="" width="44" height="44" />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export const NotFound = ({ why }: { why: string }): JSX.Element => (
  <Blank title={why}>
    <a href="/">Back to the board</a>
  </Blank>
);

export const Loading = (): JSX.Element => (
  <p class="loading" role="status">
    Loading…
  </p>
);
