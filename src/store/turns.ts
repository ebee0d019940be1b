/** At equal priority, repositories take turns. */

/** A card's repository: on this machine, on GitHub, or none. */
export const SOURCE = `coalesce(workspace_path, '' || repo_id,
  (SELECT default_path FROM board WHERE board.id = 1 AND workspace = 'worktree'), '')`;

/** The run with which a source last had its turn. */
const lastTurnOf = (source: string): string => `coalesce((SELECT run_id FROM turns WHERE turns.source = ${source}), 0)`;

const QUEUED = "FROM dispatch_notes INDEXED BY notes_queue WHERE queued = 1 AND runner = :runner";
const FIRST_IN_LINE = `${QUEUED} AND priority = (SELECT priority ${QUEUED} ORDER BY priority DESC LIMIT 1)`;

/** The query steps through the index from one repository to the next, so its cost does not grow with the cards that wait. */
export const NEXT_QUEUED = `
  WITH RECURSIVE sources (name) AS (
    SELECT (SELECT min(source) ${FIRST_IN_LINE})
    UNION ALL SELECT (SELECT min(source) ${FIRST_IN_LINE} AND source > name) FROM sources WHERE name IS NOT NULL)
  SELECT (SELECT min(card_id) ${FIRST_IN_LINE} AND source = name) AS oldest FROM sources WHERE name IS NOT NULL
  ORDER BY ${lastTurnOf("name")}, oldest LIMIT 1`;

/** The order in which those cards would start. */
export const IN_TURNS = `priority DESC, row_number() OVER (PARTITION BY priority, ${SOURCE} ORDER BY id), ${lastTurnOf(SOURCE)}, id`;
