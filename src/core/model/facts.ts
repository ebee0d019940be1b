/** What happened on an issue or a pull request. All times are GitHub's. */

import type { Place, Posting, Source, Verdict } from "./feedback.js";

/** What someone is to a repository. */
export type Standing = "writer" | "outsider" | "app" | "trusted bot" | "bot";

/** An issue or a pull request. */
export interface Conversation {
  repoId: number;
  number: number;
  isPull: boolean;
}

export interface Wording {
  title: string;
  body: string;
}

/** An issue as a webhook shows it, which proves what its sender saw. */
export interface Sight extends Wording {
  closed: boolean;
  changedAt: number;
}

interface Happening extends Conversation {
  /** Its identity in its repository. */
  key: string;
  /** Null until GitHub has said. */
  actor: string | null;
  standing: Standing | null;
  at: number;
  /** When it got this version. */
  changedAt: number;
  /** Differs when what it says does. */
  version: string;
}

const POST_KINDS = ["comment", "review", "inline"] as const;

/** A comment, a review's own text, or an inline comment. Its key is `KIND:ID`. */
export interface Post extends Happening {
  kind: (typeof POST_KINDS)[number];
  actor: string;
  /** Its last words that count. A stranger's are not kept. */
  body: string;
  /** Kept so that a deletion finds every copy. */
  formerBodies?: string[];
  /** Who made this version: its author or a writer, someone who may not steer, or GitHub cannot say. */
  editor: "trusted" | "foreign" | "unknown";
  ending: "dismissed" | "deleted" | null;
  /** The App has answered these very words on GitHub, though perhaps not from this copy of the board. */
  isAnswered: boolean;
  /** The verdict of the review that it is, or belongs to, and the commit that the review saw. */
  verdict: Verdict | null;
  commit: string | null;
  place: Place | null;
  posting: Posting;
  /** As its webhook showed the conversation, which tells it from a closing of the same second. */
  state?: "open" | "closed";
  saw?: Sight;
}

/** The board's label was put on, the conversation changed state, or it arrived from another repository. */
export interface Turning extends Happening {
  kind: "label" | "closed" | "reopened" | "merged" | "arrived";
  /** Null while GitHub does not list its event. */
  eventId: number | null;
  saw?: Sight;
}

/** An issue's newest words. With `before`, it was its actor who turned those into these. */
export interface Edit extends Happening, Wording {
  kind: "edit";
  before?: Wording;
}

/** A new issue or pull request whose description calls the App. */
export interface Call extends Happening {
  kind: "call";
  /** The description, if it is a writer's. */
  body?: string;
  isAnswered: boolean;
}

/** An issue is `hidden` while its repository has issues turned off. */
export interface Removal extends Happening {
  kind: "deleted" | "transferred" | "hidden";
}

/** A fact as one webhook or one read tells it. */
export type Copy = Post | Turning | Edit | Call | Removal;

export type Meaning = "command" | "feedback" | "context" | "overtaken" | "superseded";

/** What the board made of a fact. */
export interface Handling {
  version: string;
  cardId: number | null;
  /** Null if it was handled before the board kept a timeline. */
  meaning: Meaning | null;
  /** Its commands found no unfinished card, and are still to run if one turns out to have been there. */
  awaitsCard?: boolean;
  /** Its card has been told that its editor is not known. */
  awaitsEditor?: boolean;
  /** It was passed over as history, which its webhook may yet disprove. */
  wasHistory?: boolean;
}

/** A fact is `due` while it has yet to be handled, or to be looked at again. */
export type Fact<Told = Copy> = Told & { id: number; due: boolean; handled: Handling | null };

export const isPost = <Told extends Copy>(copy: Told): copy is Told & Post =>
  POST_KINDS.some((kind) => kind === copy.kind);

export const isTurning = <Told extends Copy>(copy: Told): copy is Told & Turning => "eventId" in copy;

/** Each reviewer's last review that has a verdict. One that was dismissed has lost its verdict, and is still the last. */
export function lastVerdicts(posts: Post[]): Post[] {
  const verdicts = posts
    .filter(({ kind, verdict, ending }) => kind === "review" && (verdict || ending))
    .sort((one, other) => one.posting.id - other.posting.id);
  return [...new Map(verdicts.map((post) => [post.actor, post])).values()];
}

/** Whose words count, and as whose. The App's own never do. */
export const sourceOf = (standing: Standing | null): Source | null =>
  standing === "writer" ? "person" : standing === "trusted bot" ? "machine" : null;

/** An App with access to issues can edit anyone's comment. Only its author and writers may put words in it. */
export const trustInEdit = (editor: { isAuthor: boolean; standing: Standing | null }): "trusted" | "foreign" =>
  editor.isAuthor || editor.standing === "writer" ? "trusted" : "foreign";

/** A turning of which only the time is known. */
export const anonymousTurning = (
  { repoId, number, isPull }: Conversation,
  kind: Turning["kind"],
  at: number,
): Turning => ({
  ...{ repoId, number, isPull, kind, at },
  ...{ key: `${kind}:${number}:${at}`, actor: null, standing: null, changedAt: at, version: "", eventId: null },
});

export const editKey = ({ number }: { number: number }): string => `edit:${number}`;

export const removalKey = ({ number }: { number: number }): string => `removal:${number}`;
