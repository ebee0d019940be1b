/** The tables that hang off a card. */

import type { CardEvent, Mention } from "../core/model/card.js";
import type { Comment, Feedback, Review } from "../core/model/feedback.js";
import type { Finding } from "../core/model/findings.js";
import type {
  CommentTable,
  EventTable,
  FeedbackTable,
  FindingTable,
  MentionTable,
  ReviewTable,
} from "../core/ports/store.js";
import { Rows, type Sql } from "./sql.js";

export function eventTable(sql: Sql): EventTable {
  const rows = new Rows<CardEvent>(sql, "events", { json: ["data"] });
  const ofKinds = (cardId: number, kinds: string[], order: string): CardEvent[] =>
    rows.select(
      `INDEXED BY events_kind WHERE card_id = ? AND kind IN (${kinds.map(() => "?")}) ORDER BY ${order}`,
      cardId,
      ...kinds,
    );
  return {
    add: rows.add,
    of: rows.of,
    save: rows.save,
    since: (cardId, seq) => rows.select("WHERE card_id = ? AND seq > ? ORDER BY seq", cardId, seq),
    ofKinds: (cardId, ...kinds) => ofKinds(cardId, kinds, "seq"),
    last: (cardId, ...kinds) => ofKinds(cardId, kinds, "seq DESC LIMIT 1")[0],
    hasDescribed: (runId) =>
      sql.value("SELECT 1 FROM events WHERE kind = 'described' AND data ->> 'run' = ? LIMIT 1", runId) === 1,
    after: (seq, limit) => rows.select("WHERE seq > ? ORDER BY seq LIMIT +?", seq, limit),
    newestSeq: () => sql.value<number | null>("SELECT max(seq) FROM events") ?? 0,
  };
}

export function commentTable(sql: Sql): CommentTable {
  const rows = new Rows<Comment>(sql, "comments", { json: ["place", "posting"] });
  return {
    add: rows.add,
    of: rows.of,
    save: rows.save,
    byKey: (cardId, key) => rows.select("WHERE card_id = ? AND key = ?", cardId, key)[0],
    remove: (id) => void sql.run("DELETE FROM comments WHERE id = ?", id),
  };
}

export function feedbackTable(sql: Sql): FeedbackTable {
  const rows = new Rows<Feedback>(sql, "feedback", {
    json: ["place", "posting", "lostFix"],
    flags: ["directed", "signed"],
  });
  const exists = (where: string, ...values: (string | number)[]): boolean =>
    sql.value(`SELECT 1 FROM feedback WHERE card_id = ? AND ${where} LIMIT 1`, ...values) === 1;
  return {
    add: rows.add,
    of: rows.of,
    get: rows.get,
    save: rows.save,
    byKey: (cardId, key) => rows.select("WHERE card_id = ? AND key = ?", cardId, key)[0],
    byKeyPrefix: (cardId, prefix) =>
      rows.select("WHERE card_id = ? AND key >= ? AND key < ? || char(1114111)", cardId, prefix, prefix),
    inState: (cardId, state) => rows.select("WHERE card_id = ? AND state = ? ORDER BY id", cardId, state),
    withOutcome: (cardId, outcome) =>
      rows.select(
        "INDEXED BY feedback_outcome WHERE card_id = ? AND outcome IN ('fixed', 'unanswered') AND outcome = ? ORDER BY id",
        cardId,
        outcome,
      ),
    ofFinding: (findingId) => rows.select("WHERE finding_id = ? ORDER BY id", findingId),
    count: (cardId, state) =>
      sql.value<number>("SELECT count(*) FROM feedback WHERE card_id = ? AND state = ?", cardId, state) ?? 0,
    steerers: (cardId) =>
      sql.column(
        "SELECT author FROM feedback WHERE card_id = ? AND source = 'person' AND (posting IS NOT NULL OR signed) GROUP BY author ORDER BY min(id)",
        cardId,
      ),
    hasPending: (cardId) => exists("state = 'pending'", cardId),
    lastUnthreaded: (cardId) =>
      rows.select(
        "INDEXED BY feedback_unthreaded WHERE card_id = ? AND source = 'person' AND kind != 'inline' ORDER BY id DESC LIMIT 1",
        cardId,
      )[0],
    unthreadedAnswers: (cardId, runId) =>
      sql.column(
        `SELECT answer FROM feedback INDEXED BY feedback_unthreaded
         WHERE card_id = ? AND source = 'person' AND kind != 'inline' AND run_id = ? AND answer IS NOT NULL`,
        cardId,
        runId,
      ),
    hasPendingFromPerson: (cardId) => exists("state = 'pending' AND source = 'person'", cardId),
    hasOpenText: (cardId, body, place) =>
      exists(
        `kind = 'manual' AND substr(body, 1, 64) = substr(?, 1, 64) AND body = ? AND +state IN ('pending', 'delivered')
         AND coalesce(place, 'null') = ?`,
        cardId,
        body,
        body,
        JSON.stringify(place),
      ),
  };
}

export function findingTable(sql: Sql): FindingTable {
  const rows = new Rows<Finding>(sql, "findings", { json: ["moved", "posting"], flags: ["optional"] });
  const where =
    (condition: string): FindingTable["of"] =>
    ({ id, repoId, pullNumber }) =>
      pullNumber === null
        ? rows.select(`WHERE card_id = ? AND pull_number IS NULL AND ${condition} ORDER BY id`, id)
        : rows.select(`WHERE repo_id = ? AND pull_number = ? AND ${condition} ORDER BY id`, repoId, pullNumber);
  return {
    add: rows.add,
    get: rows.get,
    save: rows.save,
    of: where("true"),
    standing: where("resolved_by IS NULL"),
    raisedBy: ({ id, cardId }) => rows.select("WHERE card_id = ? AND run_id = ? ORDER BY id", cardId, id),
  };
}

export function reviewTable(sql: Sql): ReviewTable {
  const rows = new Rows<Review>(sql, "reviews", { flags: ["stands"] });
  return {
    add: rows.add,
    of: rows.of,
    save: rows.save,
    standing: (cardId) => rows.select("WHERE card_id = ? AND stands ORDER BY id", cardId),
  };
}

export function mentionTable(sql: Sql): MentionTable {
  const rows = new Rows<Mention>(sql, "mentions", { flags: ["open"] });
  return {
    add: rows.add,
    of: rows.of,
    save: rows.save,
    byUrl: (url) => rows.select("WHERE url = ?", url),
    open: (cardId) => rows.select("WHERE card_id = ? AND open = 1 ORDER BY seq", cardId),
  };
}
