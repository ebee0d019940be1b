/** The board keeps GitHub's timeline. A card's pull request, its checks and the dispatcher's notes become rows. */

import { EVIDENCE } from "./3-evidence.js";

const RUNS = `
  ALTER TABLE runs ADD phase TEXT;
  ALTER TABLE runs ADD budget TEXT;
  ALTER TABLE runs ADD is_cost_estimated INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE board ADD app_owners TEXT;
  ALTER TABLE board ADD configuration TEXT;
  ALTER TABLE board ADD clock_skew INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE turns (source TEXT PRIMARY KEY, run_id INTEGER NOT NULL) STRICT, WITHOUT ROWID;`;

const NOTES = `
  CREATE TABLE dispatch_notes (
    card_id INTEGER PRIMARY KEY REFERENCES cards,
    backoff TEXT,
    settling TEXT,
    held_for TEXT,
    wake_at INTEGER,
    queued INTEGER NOT NULL DEFAULT 0,
    runner TEXT NOT NULL DEFAULT 'local',
    priority INTEGER NOT NULL DEFAULT 0,
    source TEXT NOT NULL DEFAULT ''
  ) STRICT;
  INSERT INTO dispatch_notes SELECT id, backoff, settling, held_for, wake_at, queued, runner, priority,
    coalesce(workspace_path, '' || repo_id, '') FROM cards;
  CREATE INDEX notes_wake ON dispatch_notes (wake_at) WHERE wake_at IS NOT NULL;
  CREATE INDEX notes_held ON dispatch_notes (held_for) WHERE held_for IS NOT NULL;
  CREATE INDEX notes_queue ON dispatch_notes (runner, priority DESC, source, card_id) WHERE queued = 1;`;

/** The rows of `posts` whose key starts with `kind:`, with the rest of the key as a number. */
const memos = (kind: string): string =>
  `(SELECT repo_id, key, version, CAST(substr(key, ${kind.length + 2}) AS INTEGER) AS n FROM posts WHERE key GLOB '${kind}:*')`;

const UNFINISHED = "lane NOT IN ('done', 'archived')";

/** Of several cards that had one pull request, the one that has it, or had it last, knows best how it stands. */
const PULLS = `
  ALTER TABLE cards ADD pull_number INTEGER;
  UPDATE cards SET pull_number = pull ->> 'number';
  CREATE TABLE pulls (
    repo_id INTEGER,
    number INTEGER,
    url TEXT NOT NULL,
    branch TEXT NOT NULL,
    state TEXT NOT NULL,
    draft INTEGER NOT NULL,
    queued INTEGER NOT NULL DEFAULT 0,
    own_draft INTEGER NOT NULL DEFAULT 0,
    opened_at INTEGER NOT NULL DEFAULT 0,
    closed_at INTEGER,
    description TEXT,
    description_version TEXT,
    lost_base INTEGER NOT NULL DEFAULT 0,
    replaced_by INTEGER,
    PRIMARY KEY (repo_id, number)
  ) STRICT;
  CREATE INDEX pulls_branch ON pulls (repo_id, branch, number);
  INSERT OR IGNORE INTO pulls
    SELECT repo_id, pull_number, pull ->> 'url', coalesce(branch, ''), pull ->> 'state', pull ->> 'draft' IS 1, pull ->> 'queued' IS 1,
      pull ->> 'ownDraft' IS 1, coalesce(pull ->> 'openedAt', 0), pull ->> 'closedAt', description,
      (SELECT version FROM posts WHERE repo_id = cards.repo_id AND key = 'description:' || pull_number), 0, NULL
    FROM cards WHERE pull IS NOT NULL AND repo_id IS NOT NULL ORDER BY ${UNFINISHED} DESC, handoff_seq DESC;

  CREATE TABLE head_checks (card_id INTEGER PRIMARY KEY REFERENCES cards, head TEXT NOT NULL, results TEXT NOT NULL) STRICT;
  INSERT INTO head_checks SELECT id, checks ->> 'head', json_remove(checks, '$.head') FROM cards WHERE checks IS NOT NULL;

  UPDATE cards SET stop = json_set(stop, '$.url', pull ->> 'url') WHERE stop ->> 'reason' = 'pr_closed';
  UPDATE cards SET return_to = json_set(return_to, '$.stop.url', pull ->> 'url')
    WHERE return_to ->> '$.stop.reason' = 'pr_closed';
  UPDATE cards SET plan = json_set(plan, '$.accepted', json_object('at',
    (SELECT max(at) FROM events WHERE card_id = cards.id AND kind = 'plan_accepted'))) WHERE plan ->> 'acceptedBy' IS NOT NULL;`;

const moment = (time: string): string => `json_object('at', (${time}) / 1000 * 1000)`;

const FINISHED_AT = `coalesce((SELECT coalesce(unixepoch(data ->> 'said_at') * 1000, at) FROM events
  WHERE card_id = cards.id AND kind IN ('archived', 'completed', 'pr_merged') ORDER BY seq DESC LIMIT 1), updated_at)`;

const linkedAt = (number: string): string =>
  `(SELECT min(at) FROM events WHERE card_id = cards.id AND kind = 'pr_linked' AND data ->> 'number' = ${number})`;

/**
 * A conversation's last row is that of its holder. Format 2 could leave two unfinished cards on one issue, and the newer
 * keeps it.
 */
const TENURES = `
  CREATE TABLE tenures (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    repo_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    is_pull INTEGER NOT NULL,
    began TEXT NOT NULL,
    ended TEXT,
    task TEXT,
    issue_read_to INTEGER
  ) STRICT;
  INSERT INTO tenures (card_id, repo_id, number, is_pull, began, ended)
    SELECT id, cards.repo_id, number, 1, ${moment(`coalesce(${linkedAt("number")}, created_at)`)},
      ${moment(`coalesce(closed_at, ${linkedAt("pull_number")}, updated_at)`)}
    FROM former_pulls JOIN cards ON id = card_id WHERE number IS NOT pull_number;
  INSERT INTO tenures (card_id, repo_id, number, is_pull, began, ended, task)
    SELECT id, repo_id, issue, 0, ${moment("created_at")}, iif(${UNFINISHED}, NULL, ${moment(FINISHED_AT)}),
      json_object('title', title, 'body', body, 'at', coalesce(task_at, created_at))
    FROM cards WHERE issue IS NOT NULL AND repo_id IS NOT NULL ORDER BY ${UNFINISHED}, id;
  INSERT INTO tenures (card_id, repo_id, number, is_pull, began, ended, issue_read_to)
    SELECT id, repo_id, pull_number, 1,
      ${moment("coalesce(pull ->> 'adoptedAt', max(created_at, coalesce(pull ->> 'openedAt', 0)))")},
      iif(${UNFINISHED}, NULL, ${moment(FINISHED_AT)}), iif(success_seq >= handoff_seq, 0, NULL)
    FROM cards WHERE pull IS NOT NULL AND repo_id IS NOT NULL ORDER BY ${UNFINISHED}, handoff_seq;
  CREATE INDEX tenures_in ON tenures (repo_id, number);
  CREATE INDEX tenures_card ON tenures (card_id);
  UPDATE tenures SET ended = (SELECT began FROM tenures AS later
    WHERE later.repo_id = tenures.repo_id AND later.number = tenures.number AND later.id > tenures.id) WHERE ended IS NULL;
  -- A conversation has one card at most, whatever a caller does.
  CREATE UNIQUE INDEX tenures_open ON tenures (repo_id, number) WHERE ended IS NULL;`;

/** An event is a little later than its command, and what was said in between may still wait in the inbox. */
const lastWord = (matter: string, kinds: string, stops: string, name: string, where = "true"): string => `
  INSERT INTO last_words SELECT card_id, '${matter}', ${stops}, ${moment("at - 1000")}, ${name}, 'someone'
    FROM events WHERE seq IN (SELECT max(seq) FROM events WHERE kind IN (${kinds}) AND ${where} GROUP BY card_id);`;

const WORDS = `
  CREATE TABLE last_words (
    card_id INTEGER REFERENCES cards,
    matter TEXT,
    stops INTEGER NOT NULL,
    said TEXT NOT NULL,
    name TEXT NOT NULL,
    by TEXT NOT NULL,
    PRIMARY KEY (card_id, matter)
  ) STRICT, WITHOUT ROWID;
  ${lastWord("pause", "'paused', 'resumed'", "kind = 'paused'", "iif(kind = 'paused', 'pause', 'resume')")}
  ${lastWord(
    "stop",
    "'blocked', 'scheduled', 'unblocked'",
    "kind != 'unblocked'",
    "CASE kind WHEN 'blocked' THEN 'block' WHEN 'scheduled' THEN 'schedule' ELSE 'unblock' END",
    "coalesce(data ->> 'kind', data ->> 'cause', 'manual') IN ('manual', 'commanded', 'workflow', 'unblock')",
  )}
  ${lastWord("task", "'task_edited'", "0", "'edit'")}
  INSERT INTO last_words SELECT id, 'life', 1, ${moment(`${FINISHED_AT} - 1000`)}, 'cancel', 'someone' FROM cards
    WHERE lane = 'archived' AND (SELECT data ->> 'cause' FROM events WHERE card_id = cards.id AND kind = 'archived'
      ORDER BY seq DESC LIMIT 1) IS NOT 'its pull request was closed';
  INSERT OR IGNORE INTO last_words SELECT card_id, 'life', 0, ${moment("max(at) - 1000")}, 'move', 'someone' FROM events
    WHERE kind = 'status_changed' AND data ->> 'from' IN ('archived', 'done') GROUP BY card_id;
  UPDATE cards SET stop = json_set(stop, '$.said', json(said)) FROM last_words
    WHERE card_id = id AND matter = 'stop' AND stops
      AND coalesce(stop ->> 'kind', stop ->> 'reason') IN ('manual', 'commanded', 'workflow', 'scheduled');`;

const INTO_FACTS =
  "INSERT OR IGNORE INTO facts (repo_id, number, is_pull, key, kind, at, changed_at, version, handled, detail)";
const handled = (version: string): string => `json_object('version', ${version}, 'cardId', NULL, 'meaning', NULL)`;

const turning = (kind: string, isPull: number, number: string, time: string, eventId: string, from: string): string => `
  ${INTO_FACTS} SELECT repo_id, ${number}, ${isPull}, '${kind}:' || ${number} || ':' || (${time}), '${kind}', ${time}, ${time}, '',
    ${handled("''")}, json_object('eventId', ${eventId}) FROM ${from} AND (${time}) IS NOT NULL;`;

/**
 * Old posts count as handled. Their words are kept where a card has them, so that a deletion is noticed. The rest, and
 * their writers' standing, are read when they are next needed. A post that no card has is in conversation 0 until then.
 */
const FACTS = `
  CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    repo_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    is_pull INTEGER NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    actor TEXT,
    standing TEXT,
    at INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    version TEXT NOT NULL,
    due INTEGER NOT NULL DEFAULT 0,
    handled TEXT,
    detail TEXT NOT NULL,
    UNIQUE (repo_id, key)
  ) STRICT;
  CREATE TEMP TABLE kept AS
    SELECT repo_id, coalesce(key, 'comment:' || (posting ->> 'id')) AS key, max(said.body) AS body, posting,
      coalesce(posting ->> 'number', issue, pull_number, 0) AS number, issue
    FROM (SELECT card_id, key, posting, body FROM feedback WHERE key IS NOT NULL AND body != '(deleted on GitHub)'
      UNION ALL SELECT card_id, key, posting, body FROM comments WHERE key IS NOT NULL OR posting IS NOT NULL) AS said
    JOIN cards ON id = card_id GROUP BY 1, 2;
  CREATE INDEX temp.kept_key ON kept (repo_id, key);
  CREATE TEMP TABLE unverified AS
    SELECT repo_id, value ->> 'key' AS key, value ->> 'url' AS url, cards.id AS card_id,
      iif(value ->> 'url' GLOB '*/issues/*', issue, pull_number) AS number, issue
    FROM cards, json_each(unverified_posts);
  INSERT OR IGNORE INTO posts SELECT repo_id, key, '' FROM unverified;
  ${["comment", "review", "inline"]
    .map(
      (kind) => `${INTO_FACTS}
    SELECT repo_id, coalesce(kept.number, unverified.number, 0),
      coalesce(kept.number, unverified.number) IS NOT coalesce(kept.issue, unverified.issue), key, '${kind}', 0, 0, version,
      json_set(${handled("version")}, '$.awaitsEditor', json(iif(url IS NULL, 'false', 'true'))),
      json_object('body', coalesce(body, ''), 'editor', iif(url IS NULL, 'trusted', 'unknown'),
        'ending', iif(version = 'gone', '${kind === "review" ? "dismissed" : "deleted"}', NULL),
        'posting', json(coalesce(posting,
          json_object('number', coalesce(kept.number, unverified.number, 0), 'id', n, 'url', coalesce(url, '')))))
    FROM ${memos(kind)} LEFT JOIN kept USING (repo_id, key) LEFT JOIN unverified USING (repo_id, key);`,
    )
    .join("")}
  -- Format 1 kept the words of a deleted comment.
  UPDATE facts SET version = '', handled = ${handled("''")}, due = detail ->> 'body' != '' WHERE version = 'gone';
  DROP TABLE kept;
  DROP TABLE unverified;

  ${INTO_FACTS} SELECT repo_id, n, 0, key, 'call', 0, 0, '', ${handled("''")}, '{}' FROM ${memos("call")};
  ${INTO_FACTS} SELECT repo_id, n, 0, 'edit:' || n, 'edit', 0, 0, replace(version, 'refused ', ''),
    json_set(${handled("replace(version, 'refused ', '')")}, '$.meaning', iif(version GLOB 'refused *', 'superseded', NULL)),
    json_object('title', '', 'body', '') FROM ${memos("issue")};
  ${turning("label", 0, "issue", "at", "event_id", "labellings WHERE true")}
  ${turning("closed", 0, "issue", "unixepoch(issue_closed_at) * 1000", "NULL", "cards WHERE issue IS NOT NULL")}
  ${turning("closed", 1, "number", "closed_at", "NULL", "former_pulls WHERE true")}
  ${turning("closed", 1, "number", "closed_at", "NULL", "pulls WHERE true")}
  CREATE INDEX facts_in ON facts (repo_id, number, at);
  CREATE INDEX facts_history ON facts (repo_id, number) WHERE handled ->> 'wasHistory';
  CREATE INDEX facts_turnings ON facts (repo_id, number) WHERE kind IN ('label', 'closed', 'reopened', 'merged', 'arrived');
  CREATE INDEX facts_due ON facts (repo_id, number) WHERE due;
  CREATE INDEX facts_unverified ON facts (repo_id) WHERE detail ->> 'editor' = 'unknown';

  CREATE TABLE tried_heads (repo_id INTEGER, number INTEGER, head TEXT NOT NULL, PRIMARY KEY (repo_id, number))
    STRICT, WITHOUT ROWID;
  INSERT INTO tried_heads SELECT repo_id, n, version FROM ${memos("pull")};
  DROP TABLE posts;
  DROP TABLE labellings;
  DROP TABLE former_pulls;`;

const OLD_INDEXES = ["issue", "pull", "no_pull", "wake", "queue", "held", "changed", "board", "watched"];
const OLD_COLUMNS = [
  ...["pull", "checks", "description", "unverified_posts", "task_at", "issue_closed_at"],
  ...["backoff", "settling", "held_for", "wake_at", "queued", "runner"],
];

const CARDS = `
  ${OLD_INDEXES.map((name) => `DROP INDEX cards_${name};`).join("")}
  ${OLD_COLUMNS.map((name) => `ALTER TABLE cards DROP ${name};`).join("")}
  ALTER TABLE cards RENAME claim TO ownership;
  UPDATE outbox SET payload = json_set(payload, '$.kind', 'ownership') WHERE payload ->> 'kind' = 'claim';
  CREATE INDEX cards_behind ON cards (id) WHERE ownership = 'restored' AND ${UNFINISHED};
  CREATE INDEX cards_unfinished ON cards (id, issue, pull_number) WHERE ${UNFINISHED};
  CREATE INDEX cards_changed ON cards (updated_at) WHERE pull_number IS NOT NULL;
  -- This index has all that the web board filters and sorts by.
  CREATE INDEX cards_board ON cards (lane, last_seq, priority, repo_id, workspace, workspace_path, author, reviewer,
    requested_by, own_column, issue, title, pull_number, kind, plan_id);`;

const STACKS_AND_SCHEDULES = `
  CREATE TABLE footings (
    card_id INTEGER REFERENCES cards,
    head TEXT,
    follows TEXT,
    base TEXT,
    is_rebuilt INTEGER NOT NULL DEFAULT 0,
    same_as TEXT,
    PRIMARY KEY (card_id, head)
  ) STRICT, WITHOUT ROWID;
  -- A card that left a stack by merging still has the lower card's commits.
  INSERT INTO footings (card_id, head) SELECT id, head FROM cards WHERE head IS NOT NULL AND ${UNFINISHED}
    AND EXISTS (SELECT 1 FROM events WHERE card_id = cards.id AND kind = 'unstacked');
  ALTER TABLE repo_reads ADD lessons_pull INTEGER;
  ALTER TABLE schedules ADD cron TEXT;
  ALTER TABLE schedules ADD is_others INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE cards ADD schedule TEXT;
  UPDATE cards SET schedule = name FROM schedules WHERE card_id = cards.id;`;

/** A reaction that waits has its conversation only in the name of its stream, which is `REPO#NUMBER:extras`. */
const TALK = `
  ALTER TABLE cards ADD asked TEXT;
  CREATE UNIQUE INDEX cards_asked ON cards (repo_id, asked ->> 'number') WHERE asked IS NOT NULL;
  ALTER TABLE status_comments ADD is_takeover INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE repo_reads ADD inline_cursor TEXT;
  ALTER TABLE board ADD deletions_cursor INTEGER;
  UPDATE outbox SET payload = json_set(payload, '$.number', CAST(substr(stream, instr(stream, '#') + 1) AS INTEGER))
    WHERE payload ->> 'kind' = 'reaction';`;

/** Only the machine knows a path's real spelling, so `followPaths` mends those of format 2 when the board starts. */
const PATHS = `
  ALTER TABLE cards ADD former_path TEXT;
  ALTER TABLE board ADD default_path TEXT;
  CREATE TABLE paused_paths (path TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;`;

/** Format 2 kept none, so each is noted when its issue or pull request is next read. */
const OPENERS = `
  CREATE TABLE openers (repo_id INTEGER, number INTEGER, login TEXT NOT NULL, PRIMARY KEY (repo_id, number))
    STRICT, WITHOUT ROWID;`;

export const FORMAT_3 =
  RUNS + NOTES + PULLS + TENURES + WORDS + FACTS + CARDS + STACKS_AND_SCHEDULES + EVIDENCE + TALK + PATHS + OPENERS;
