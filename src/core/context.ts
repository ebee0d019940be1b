import type { Clock } from "./clock.js";
import { noSuchCard } from "./errors.js";
import type { Card, Draft, EventKind, Problem, Repo, Run } from "./model.js";
import { type CardMessage, type OutboxMessage, trackOf, type Write } from "./outbox.js";
import type { Config, Profile, Settings } from "./settings.js";
import type { NewEntry, Store, WritableStore } from "./store.js";

/** What preflight asks of the machine. No answer may come from reading a secret. */
export interface Host {
  isAbsolute(path: string): boolean;
  isRepository(path: string): boolean;
  /** This starts git, so only a new card is asked about. */
  hasCommit(repository: string): boolean;
  /** The folder `name` in one of `folders` that has a SKILL.md. */
  findSkill(folders: string[], name: string): string | null;
  isDiskFull?(): boolean;
  /** Whether its agent gets a real credential, as it does with no API key for the board to add. */
  holdsCredential(profile: Profile): boolean;
  /** Why the profile cannot run here, and what would fix it. */
  profileProblem(profile: Profile): Problem | null;
}

export interface Context {
  store: Store;
  clock: Clock;
  config: Config;
  host: Host;
}

/** What a command's handler gets. Only `apply` makes one, so nothing else can write to a card's tables. */
export interface WriteContext extends Context {
  store: WritableStore;
}

export function loadCard({ store }: Context, id: number): Card {
  const card = store.cards.get(id);
  if (!card) throw noSuchCard(id);
  return card;
}

/** Appends to the card's events, and returns the event's place in the order. */
export function record(
  context: WriteContext,
  card: Draft,
  kind: EventKind,
  data: Record<string, unknown> = {},
): number {
  card.updatedAt = context.clock.now();
  const { seq } = context.store.events.add({ cardId: card.id, kind, at: card.updatedAt, data });
  card.lastSeq = seq;
  return seq;
}

export function liveRun({ store }: Context, card: Card): Run | undefined {
  return card.liveRunId === null ? undefined : store.runs.get(card.liveRunId);
}

/** The author's run, while its work is on its way to the branch. */
export function publishingRun(context: Context, card: Card): Run | undefined {
  const run = liveRun(context, card);
  return run?.state === "publishing" ? run : undefined;
}

export function repoOf({ store }: Context, card: Pick<Card, "repoId">): Repo | undefined {
  return card.repoId === null ? undefined : store.repos.get(card.repoId);
}

export function settingsOf({ config }: Context, repo: Repo | undefined): Settings {
  const settings = { ...config.defaults, ...repo?.overrides };
  // The edit that broke the file may have been meant to trust less.
  return repo?.settingsError ? { ...settings, trusted_bots: [], adopt_from: [], hold_stranger_code: true } : settings;
}

export const settingsFor = (context: Context, card: Pick<Card, "repoId">): Settings =>
  settingsOf(context, repoOf(context, card));

export function enqueue(
  { store, clock }: Context,
  subject: string,
  message: OutboxMessage,
  options: Partial<Pick<NewEntry<OutboxMessage>, "key" | "merges" | "at">> = {},
): void {
  const { name, priority } = trackOf(message);
  store.outbox.add({ payload: message, stream: `${subject}:${name}`, priority, at: clock.now(), ...options });
}

/** Takes its turn among all that the App says in that conversation. A `key` that was used before drops it. */
export function sayIn(
  context: Context,
  { repoId, number }: { repoId: number; number: number },
  write: Write,
  key?: string,
): void {
  enqueue(context, `${repoId}#${number}`, { ...write, repoId }, { key });
}

const BACKLOG = 100;
const STATUS_WAIT_MS = 10_000;

/** Behind a backlog of webhooks a status is out of date as it is written, so it waits for more changes to merge with. */
const statusTime = ({ store, clock }: Context): number =>
  clock.now() + (store.inbox.isDeeperThan(BACKLOG) ? STATUS_WAIT_MS : 0);

/** Does nothing for a card that has no issue or pull request to speak on, or that has had a message `onceFor` this. */
export function notify(context: Context, card: Card, message: CardMessage, onceFor?: string): void {
  const needsPlace = trackOf(message).name !== "work";
  const hasStatus =
    card.kind === "plan" ? Boolean(card.plan?.acceptedBy) : card.kind === "change" && card.pull !== null;
  if ((needsPlace && card.pull === null && card.issue === null) || (message.kind === "status" && !hasStatus)) return;
  const options =
    message.kind === "status"
      ? { key: `status:${card.id}`, merges: true, at: statusTime(context) }
      : { key: onceFor && `K${card.id}:${onceFor}` };
  enqueue(context, `K${card.id}`, { ...message, cardId: card.id, repoId: card.repoId }, options);
}
