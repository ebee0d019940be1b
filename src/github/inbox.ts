import type { Probot } from "probot";
import type { Delivery, Entry } from "../core/ports/queue.js";
import { NotYet } from "./client/errors.js";
import { registerHandlers } from "./handlers.js";
import { READ_REQUEST, type ReadRequest, requestRead, requestReadsOf } from "./read-requests.js";
import { readChecks } from "./reading/checks.js";
import { readPull } from "./reading/pulls.js";
import { readInstallations } from "./reading/repos.js";
import {
  readDeletions,
  readIssueState,
  readReviewCalls,
  readWholeIssue,
  readWholePull,
} from "./reconcile/conversation.js";
import { readRepository } from "./reconcile/repository.js";
import { atUrgency, conversationIn, type GitHubContext, scopeOf } from "./scope.js";
import { reviewIfWanted } from "./timeline/unasked.js";
import { explainUnknownPull } from "./timeline/unknown-pulls.js";
import type { Job } from "./worker.js";

async function readEveryRepository(github: GitHubContext): Promise<void> {
  const { store } = github.context;
  try {
    await readInstallations(github);
  } catch (error) {
    // One installation's rate limit is no reason to leave all the others until it ends.
    throw error instanceof NotYet ? new NotYet(error.message) : error;
  } finally {
    // One installation's trouble must not keep the others unread.
    store.transaction(() => {
      for (const card of store.cards.behind()) requestReadsOf(github, card, true);
      for (const { id, installed, archived } of store.repos.all())
        if (installed && !archived) requestRead(github, { read: "repository", repoId: id });
    });
  }
}

async function read(github: GitHubContext, request: ReadRequest): Promise<void> {
  if (request.read === "installations") return readEveryRepository(github);
  const { repos, cards } = github.context.store;
  const repo = repos.get(request.repoId);
  if (!repo?.installed) return;
  const scope = await scopeOf(github, repo);
  switch (request.read) {
    case "repository":
      return readRepository(atUrgency(scope, "background"));
    case "issue":
      return readWholeIssue(scope, request.number);
    case "issue state":
      return void (await readIssueState(scope, request.number));
    case "whole pull":
      return readWholePull(scope, request.number);
    case "pull": {
      const wasLinked = cards.byPull(repo.id, request.number) !== undefined;
      const card = await readPull(scope, request.number, request);
      if (card && !wasLinked) await readWholePull(scope, request.number);
      return;
    }
    case "deletions":
      return readDeletions(scope, conversationIn(scope, request.number, request.isPull));
    case "review calls":
      return readReviewCalls(scope, request.number);
    case "review":
      return reviewIfWanted(scope, await scope.api.get(`${scope.root}/pulls/${request.number}`));
    case "unknown pull":
      return explainUnknownPull(scope, request.number, request.saidAt);
    case "checks": {
      const card = cards.byPull(repo.id, request.number);
      if (card) await readChecks(scope, card);
    }
  }
}

/** Hands each stored delivery to the Probot app. */
export function inboxJob(github: GitHubContext, probot: Probot): Job<Delivery> {
  const { inbox } = github.context.store;
  const arrivals = new Map<string, number>();
  registerHandlers(probot, github, (id) => arrivals.get(id) ?? github.context.clock.now());

  async function perform({ id, key, at, payload: { name, body } }: Entry<Delivery>): Promise<void> {
    if (name === READ_REQUEST) {
      github.context.store.transaction(() => inbox.begin(id));
      return read(github, body as ReadRequest);
    }
    const deliveryId = key ?? String(id);
    arrivals.set(deliveryId, at);
    try {
      await probot.receive({ id: deliveryId, name, payload: body } as Parameters<Probot["receive"]>[0]);
    } catch (error) {
      // Probot wraps what a handler throws.
      throw error instanceof AggregateError ? error.errors[0] : error;
    } finally {
      arrivals.delete(deliveryId);
    }
  }

  return {
    name: "inbox",
    queue: inbox,
    repoIdOf: ({ body }: { body: { repoId?: number; repository?: { id: number } } }) =>
      body.repoId ?? body.repository?.id,
    perform,
  };
}
