/** Who is behind a session, with the rights that GitHub gave them a moment ago. */

import { LRUCache } from "lru-cache";
import { person } from "../core/model/actors.js";
import type { Context } from "../core/ports/context.js";
import type { Access, Grant, People } from "../core/ports/people.js";
import { isServed, servedOwners } from "../core/rules/repos/owners.js";
import { OPERATOR, type Viewer } from "../core/rules/repos/rights.js";
import { BoardError, Outage } from "../core/tools/errors.js";
import type { Session, Sessions } from "./sessions.js";

/** How old an answer of GitHub's may be. An open stream looks every 15 s, so lost access ends within five minutes. */
export const FRESH_MS = { read: 4 * 60_000, write: 30_000 } as const;
const MOST_REMEMBERED = 2000;

interface Asked {
  at: number;
  /** The accounts that were served then. */
  owners: string;
  viewer: Promise<Viewer | null>;
  isAnswered: boolean;
}

const viewerOf = ({ login, rights }: Access): Viewer => ({ actor: person(login), rights });

export class Viewers {
  readonly #asked = new LRUCache<string, Asked>({ max: MOST_REMEMBERED });

  constructor(
    private readonly context: Context,
    private readonly sessions: Sessions,
    private readonly people: () => People | null,
  ) {}

  /** Signs in the person whom GitHub has sent back with `code`. Null if GitHub does not know it. */
  async signIn(code: string, redirectUrl: string): Promise<Session | null> {
    const [at, owners] = [this.context.clock.now(), this.#owners()];
    const grant = await this.people()?.exchange(code, redirectUrl);
    const standing = grant && (await this.#standing(grant));
    if (!standing) return null;
    if (this.readsNothing(viewerOf(standing)))
      throw new BoardError("forbidden", `${standing.login} can read none of this board's repositories.`);
    const session = this.sessions.begin(standing.login);
    await this.sessions.keepGrant(session, grant);
    this.#asked.set(session.id, { at, owners, viewer: Promise.resolve(viewerOf(standing)), isAnswered: true });
    return session;
  }

  /** Null if the session is over. It throws if GitHub cannot be asked, and then nothing is allowed. */
  async of(session: Session, freshMs: number = FRESH_MS.read): Promise<Viewer | null> {
    if (!this.sessions.find(session.cookie)) return null;
    if (session.login === null) return OPERATOR;
    const now = this.context.clock.now();
    const known = this.#asked.get(session.id);
    const owners = this.#owners();
    const isFresh = known?.owners === owners && known.at <= now && now < known.at + freshMs;
    // One question at a time, since a refresh token works once.
    if (known && (!known.isAnswered || isFresh)) return known.viewer;
    const asked: Asked = { at: now, owners, viewer: this.#ask(session), isAnswered: false };
    this.#asked.set(session.id, asked);
    asked.viewer.then(
      () => Object.assign(asked, { isAnswered: true }),
      () => this.#asked.set(session.id, known),
    );
    return asked.viewer;
  }

  readsNothing({ rights }: Viewer): boolean {
    return rights !== null && ![...rights.keys()].some((id) => this.context.store.repos.get(id));
  }

  #owners(): string {
    return String(servedOwners(this.context));
  }

  async #ask(session: Session): Promise<Viewer | null> {
    const grant = await this.sessions.grantOf(session);
    const standing = grant && ((await this.#standing(grant)) ?? (await this.#renewed(session, grant)));
    if (!standing) this.sessions.dropGrant(session);
    return standing && viewerOf(standing);
  }

  async #renewed(session: Session, { refreshToken }: Grant): Promise<Access | null> {
    const grant = refreshToken && (await this.people()?.renew(refreshToken));
    if (!grant) return null;
    await this.sessions.keepGrant(session, grant);
    return this.#standing(grant);
  }

  async #standing(grant: Grant): Promise<Access | null> {
    const { context } = this;
    const { repos, cards } = context.store;
    const people = this.people();
    if (!people) return null;
    const owners = servedOwners(context);
    if (!owners) throw new Outage("GitHub has yet to say who owns the App, so the board cannot say what you may see.");
    const publicRepos = repos
      .all()
      .filter((repo) => repo.isPublic && isServed(context, repo) && cards.hasAnyIn(repo.id));
    return people.standing(grant, owners, publicRepos);
  }
}
