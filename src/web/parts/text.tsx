/** Other people's text is only ever a text node, and only an http(s) address is ever a link. */

import type { ComponentChildren, JSX } from "preact";
import { shortSha } from "../../core/text.js";
import type { Column } from "../../core/views/overview-store.js";
import type { Problem } from "../lib/api.js";
import { ago, columnName } from "../lib/words.js";

const ADDRESS = /(https?:\/\/[^\s<>"'`]*[^\s<>"'`.,;:!?)\]])/i;

export function Outside({ href, children }: { href?: string | null; children: ComponentChildren }): JSX.Element {
  if (!href || !/^https?:\/\//i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noreferrer" draggable={false}>
      {children}
    </a>
  );
}

export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(ADDRESS).map((part, index) => (index % 2 ? <Outside href={part}>{part}</Outside> : part));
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

export const LaneName = ({ lane }: { lane: Column }): JSX.Element => (
  <span class="lane-name" data-lane={lane}>
    {columnName(lane)}
  </span>
);

export const Refusal = ({ text, id }: { text?: string | null; id?: string }): JSX.Element | null =>
  text ? (
    <p id={id} class="refusal" role="alert">
      {text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
    </p>
  ) : null;

/** That the server does not answer is said once, at the top of the page. */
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

export const Loading = (): JSX.Element => (
  <p class="loading" role="status">
    Loading…
  </p>
);
