import type { Probot } from "probot";
import type { Delivery, NewEntry } from "../core/ports/queue.js";
import { ignores, ownerOf } from "../core/rules/repos/owners.js";
import { noteTurnedAway } from "./accounts.js";
import { EVENTS } from "./handlers.js";
import { streamOf } from "./read-requests.js";
import type { GitHubContext } from "./scope.js";

export interface Webhook {
  id: string | undefined;
  name: string | undefined;
  signature: string | undefined;
  body: string;
}

export interface Receipt {
  status: 202 | 400 | 401;
  detail: string;
}

interface Envelope {
  repository?: { id?: number; full_name?: unknown };
  installation?: { account?: { login?: unknown } | null };
  issue?: { number?: number };
  pull_request?: { number?: number };
}

function parse(body: string): Envelope | null {
  try {
    const value: unknown = JSON.parse(body);
    return typeof value === "object" && !Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}

/** Whose webhook it is, if it says. */
function accountOf({ repository, installation }: Envelope): string | undefined {
  const name = repository?.full_name ?? installation?.account?.login;
  return typeof name === "string" ? ownerOf({ fullName: name }) : undefined;
}

/** The receiver verifies a webhook, and resolves once it is on disk. It rejects if it could not be stored. */
export function webhookReceiver(probot: Probot, github: GitHubContext): (webhook: Webhook) => Promise<Receipt> {
  const { store, clock } = github.context;
  let group: { entries: NewEntry<Delivery>[]; stored: Promise<void> } | null = null;

  /** Deliveries that arrive together share one commit, and so one wait for the disk. */
  function storeSoon(entry: NewEntry<Delivery>): Promise<void> {
    if (!group) {
      const entries: NewEntry<Delivery>[] = [];
      const stored = new Promise<void>((resolve) => setImmediate(resolve)).then(() => {
        group = null;
        store.transaction(() => entries.forEach(store.inbox.add));
      });
      group = { entries, stored };
    }
    group.entries.push(entry);
    return group.stored;
  }

  return async ({ id, name, signature, body }) => {
    if (!id || !name || !signature || body === "") {
      return {
        status: 400,
        detail: "A webhook needs a body, X-GitHub-Delivery, X-GitHub-Event and X-Hub-Signature-256.",
      };
    }
    if (!(await probot.webhooks.verify(body, signature))) {
      return { status: 401, detail: "The signature does not match WEBHOOK_SECRET." };
    }
    const envelope = parse(body);
    if (!envelope) return { status: 400, detail: "The body is not a JSON object." };
    if (!EVENTS.has(name)) return { status: 202, detail: "Ignored." };
    const account = accountOf(envelope);
    if (account !== undefined && ignores(github.context, account, envelope.repository?.id)) {
      noteTurnedAway(github, account);
      return { status: 202, detail: "Ignored: the board does not serve this account." };
    }
    const stream = streamOf(envelope.repository?.id, (envelope.issue ?? envelope.pull_request)?.number);
    await storeSoon({ payload: { name, body: envelope }, stream, priority: 1, at: clock.now(), key: id });
    return { status: 202, detail: "Stored." };
  };
}
