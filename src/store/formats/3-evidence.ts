/** The part of format 3 in which findings become rows, and proofs and inspections get their tables. */

const TABLES = `
  CREATE TABLE findings (
    id INTEGER PRIMARY KEY,
    card_id INTEGER NOT NULL REFERENCES cards,
    repo_id INTEGER,
    pull_number INTEGER,
    run_id INTEGER NOT NULL REFERENCES runs,
    reviewer TEXT NOT NULL,
    head TEXT,
    path TEXT,
    line INTEGER,
    optional INTEGER NOT NULL,
    moved TEXT,
    posting TEXT,
    resolved_by TEXT,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX findings_card ON findings (card_id, run_id);
  CREATE INDEX findings_pull ON findings (repo_id, pull_number, resolved_by);
  CREATE TABLE proofs (card_id INTEGER PRIMARY KEY REFERENCES cards, head TEXT NOT NULL, proof TEXT NOT NULL) STRICT;
  CREATE TABLE inspections (card_id INTEGER PRIMARY KEY REFERENCES cards, head TEXT, last_read TEXT, noteworthy TEXT) STRICT;
  CREATE INDEX events_kind ON events (card_id, kind);
  CREATE INDEX events_described ON events (data ->> 'run') WHERE kind = 'described';
  ALTER TABLE runs ADD pictures TEXT;
  ALTER TABLE reviews ADD said_at INTEGER;
  ALTER TABLE feedback ADD finding_id INTEGER REFERENCES findings;
  ALTER TABLE feedback ADD answered_seq INTEGER;
  ALTER TABLE feedback ADD lost_fix TEXT;
  CREATE INDEX feedback_finding ON feedback (finding_id) WHERE finding_id IS NOT NULL;
  CREATE INDEX feedback_outcome ON feedback (card_id, outcome) WHERE outcome IN ('fixed', 'unanswered');
  UPDATE feedback SET answered_seq = (SELECT max(seq) FROM events
    WHERE card_id = feedback.card_id AND kind = 'run_ended' AND data ->> 'run' = run_id) WHERE state = 'addressed';`;

/** A request for changes that lists nothing has its summary as its finding. Of equal findings the first is kept. */
const FINDINGS = `
  INSERT INTO findings (card_id, repo_id, pull_number, run_id, reviewer, head, path, line, optional, body)
    SELECT card_id, repo_id, pull_number, run_id, profile, head, path, line, optional, body FROM (
      SELECT card_id, repo_id, pull_number, runs.id AS run_id, profile, work ->> 'commit' AS head, found.key AS place,
        nullif(value ->> 'path', '') AS path, iif(value ->> 'path' != '', nullif(value ->> 'line', 0), NULL) AS line,
        value ->> 'body' AS body, min(result ->> 'verdict' = 'approve') OVER equal AS optional, row_number() OVER equal AS nth
      FROM runs JOIN cards ON cards.id = card_id, json_each(iif(
        coalesce(json_array_length(result, '$.findings'), 0) = 0 AND result ->> 'verdict' = 'request_changes',
        json_array(json_object('body', coalesce(nullif(result ->> 'summary', ''), 'The reviewer requested changes.'))),
        coalesce(result -> 'findings', '[]'))) AS found
      WHERE role = 'reviewer' AND state = 'succeeded' AND result ->> 'verdict' IS NOT NULL
      WINDOW equal AS (PARTITION BY card_id, value ->> 'path', value ->> 'line', value ->> 'body' ORDER BY runs.id, found.key
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
    WHERE nth = 1 ORDER BY run_id, place;

  UPDATE feedback SET finding_id = (SELECT id FROM findings WHERE card_id = feedback.card_id AND body = feedback.body
    AND path IS place ->> 'path' AND line IS nullif(place ->> 'line', 0)) WHERE kind = 'finding';
  UPDATE findings SET posting = (SELECT posting FROM feedback WHERE finding_id = findings.id AND posting IS NOT NULL
    ORDER BY id DESC LIMIT 1);
  UPDATE findings SET resolved_by = (SELECT reviewer FROM reviews WHERE card_id = findings.card_id AND verdict = 'approve'
    AND seq > (SELECT answered_seq FROM feedback WHERE finding_id = findings.id ORDER BY id DESC LIMIT 1));`;

/** A message for each unfinished card with a pull request. Each has a stream of its own, so it is due at once. */
const sendTo = (where: string, kind: string, stream: string, priority: number): string => `
  INSERT INTO outbox (stream, priority, at, merges, due_at, payload)
    SELECT 'K' || id || ':${stream}', ${priority}, updated_at, 0, updated_at, json_object('kind', '${kind}', 'cardId', id, 'repoId', repo_id)
    FROM cards WHERE pull_number IS NOT NULL AND lane NOT IN ('done', 'archived') AND ${where};`;

const LACKS_THREADS = `EXISTS (SELECT 1 FROM findings
  WHERE card_id = cards.id AND line IS NOT NULL AND posting IS NULL AND resolved_by IS NULL)`;

export const EVIDENCE =
  TABLES +
  FINDINGS +
  sendTo(LACKS_THREADS, "find_threads", "threads:talk", 2) +
  sendTo("kind = 'change'", "inspect", "head:work", 3) +
  // An old status may say "Merge it" where that is no longer said.
  sendTo("kind = 'change'", "status_due", "checks:status", 1);
