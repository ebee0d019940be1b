/**
 * The commands that people and workflows give. The API, the CLI, comment commands, the action, the page's buttons and
 * their reference docs are all made from this table. A new command needs a row here, and an entry in handlers.ts.
 */

import { type Actor, LANES, type Lane } from "../../model/card.js";
import { UNFINISHED_LANES } from "../../model/lanes.js";
import type { Word } from "../../model/timeline.js";
import { LIMITS } from "../../tools/limits.js";

export interface FieldSpec {
  /** A `text` may run over many lines, and a `word` is a name. */
  type: "text" | "word" | "number" | "time" | "lane" | "role" | "card" | "flag" | "names" | "list";
  /** What a form asks. */
  label: string;
  hint?: string;
  /** On the command line an optional field is an `--option`, unless it is `positional`. */
  optional?: true | "positional";
  /** What usage lines and errors call it, if not by its own name. */
  noun?: string;
  longest?: number;
  mayBeBlank?: true;
  /** It may be left out where that other field is given. */
  unless?: string;
  /** The fields of each entry of a `list`, which only the API takes. */
  each?: Record<string, FieldSpec>;
}

export interface CommandSpec {
  by: readonly Actor["kind"][];
  lanes: readonly Lane[];
  help: string;
  /** Completes "The card was …". */
  done: string;
  /** The answer once it is done, if that is not just `done`. */
  says?: string;
  fields: Record<string, FieldSpec>;
  /** It is refused if the card has got a commit or feedback that its giver did not see. */
  needsFreshView?: true;
  /** It is refused if the card has got a question or a block that its giver did not see. So is one that needs a fresh view. */
  endsStop?: true;
  /** The matter in which it has a say. One that is heard after a later word there does nothing. */
  word?: Omit<Word, "said">;
  /** What is still so if the card cannot stay where the command put it. */
  partly?: string;
  /** What follows the card's ID on the command line. */
  examples?: readonly string[];
  /** With this, a person can give it in a comment too. There it is `/kanban WORD`, by default its name, and `argument` fills its first field. */
  comment?: { word?: string; argument?: string; help?: string };
  /** On the page. A drop onto the column `drop` means it too, and with `confirm` it asks first. */
  button?: { label: string; drop?: Lane; confirm?: true };
}

const feedback = { type: "text", label: "What should change?" } as const;
/** Where in a diff the feedback points. */
const place = {
  path: { type: "word", label: "File", hint: "The file that it is about.", optional: true, longest: 4096 },
  line: { type: "number", label: "Line", hint: "The line of that file.", optional: true },
  deleted: { type: "flag", label: "Deleted", hint: "The line is one that the change deletes.", optional: true },
  commit: { type: "word", label: "Commit", hint: "The commit that was read, if not the newest.", optional: true },
  hunk: { type: "text", label: "Hunk", hint: "The diff up to that line, to show the author.", optional: true },
} as const;
const parent = { type: "card", label: "Parent" } as const;

export const COMMANDS = {
  allow: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Let the work on a non-writer's issue be pushed, so that CI runs it. Read it first.",
    done: "allowed",
    fields: {
      commit: {
        type: "word",
        label: "Commit",
        hint: 'Write "always" to allow this card\'s later commits too.',
        optional: "positional",
      },
    },
    examples: ["3f2a9c1", "always"],
    comment: { argument: "[COMMIT or always]" },
    button: { label: "Allow" },
  },
  accept: {
    by: ["operator", "person", "workflow"],
    lanes: ["review"],
    help: "Pass the review, or waive an unanswered item. On a plan in acceptance, make its steps.",
    done: "accepted",
    fields: {},
    needsFreshView: true,
    comment: {},
    button: { label: "Accept", drop: "acceptance" },
  },
  route: {
    by: ["operator", "person", "workflow"],
    lanes: UNFINISHED_LANES,
    help: "Return a parked card to its author with feedback. Any other card keeps it for the author's next run.",
    done: "sent back with feedback",
    endsStop: true,
    fields: {
      feedback: { ...feedback, unless: "comments" },
      author: {
        type: "word",
        label: "Author",
        hint: "The profile to send it to, if not the card's own author.",
        optional: true,
      },
      ...place,
      comments: {
        type: "list",
        label: "Comments",
        hint: `Up to ${LIMITS.reviewComments}, beside or in place of feedback. All are one review, and start one run.`,
        optional: true,
        noun: "comment",
        longest: LIMITS.reviewComments,
        each: { body: { type: "text", label: "Comment" }, ...place },
      },
    },
    examples: [
      '"Use the existing logger."',
      '"Start again from the tests." --author critic',
      '"Name this." --path src/a.ts --line 7',
    ],
    button: { label: "Send feedback", drop: "ready" },
  },
  bounce: {
    by: ["operator", "person", "workflow"],
    lanes: ["review"],
    help: "Return a card in review to its author. This uses a review round.",
    done: "sent back for changes",
    fields: { feedback },
    examples: ['"The empty name has no test."'],
    button: { label: "Request changes", drop: "ready" },
  },
  steer: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "End the live run, and start the author at once with its work so far and this feedback.",
    done: "steered",
    endsStop: true,
    word: { matter: "stop", stops: false },
    fields: { feedback },
    examples: ['"Stop: use the existing parser."'],
    comment: { argument: "TEXT" },
    button: { label: "Steer" },
  },
  promote: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Turn a comment that was kept as context into feedback.",
    done: "given that comment as feedback",
    endsStop: true,
    says: "It is feedback now.",
    fields: { comment: { type: "word", label: "Comment", hint: "Its id in the card's context, or its link." } },
    examples: ["7"],
    comment: { argument: "LINK" },
  },
  unblock: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Let a stopped or held card go on, with no new feedback. The operator's also renews a spent budget.",
    done: "unblocked",
    endsStop: true,
    word: { matter: "stop", stops: false },
    fields: {},
    partly: "The stop is lifted",
    comment: {},
    button: { label: "Unblock" },
  },
  retry: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Run again what failed or stopped. In acceptance, review again.",
    done: "retried",
    endsStop: true,
    word: { matter: "stop", stops: false },
    says: "Trying again.",
    fields: {
      fresh: {
        type: "flag",
        label: "Start over",
        hint: "End any author's run, and throw away its unpushed work and its conversation.",
        optional: true,
      },
    },
    examples: ["", "--fresh"],
    partly: "The stop is lifted",
    comment: {
      argument: "[fresh]",
      help: "Run again what failed or stopped. In acceptance, review again. `fresh` throws away unpushed work first.",
    },
  },
  resume: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "End the card's pause.",
    done: "resumed",
    word: { matter: "pause", stops: false },
    fields: {},
    comment: {},
    button: { label: "Resume" },
  },
  assign: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Change the author or the reviewer, from the next run on. A new reviewer reviews again.",
    done: "assigned",
    fields: {
      profile: { type: "word", label: "Profile", hint: "A reviewer can be a @login." },
      role: { type: "role", label: "Role", hint: "author (the default) or reviewer.", optional: true },
    },
    examples: ["writer", "@maintainer --role reviewer"],
    comment: { argument: "PROFILE", help: "Make PROFILE the author." },
    button: { label: "Assign" },
  },
  edit: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Change the card's title, task, priority or skills. An author that has seen the old task runs again with the new.",
    done: "edited",
    fields: {
      title: { type: "word", label: "Title", optional: true, longest: LIMITS.titleCharacters },
      body: { type: "text", label: "Task", optional: true, mayBeBlank: true },
      priority: { type: "number", label: "Priority", hint: "Higher starts first.", optional: true },
      skills: {
        type: "names",
        label: "Skills",
        hint: "All that it is to have. An empty list takes all off.",
        optional: true,
      },
    },
    examples: ['--title "Greet by name"', "--priority 5", '--skills ""'],
    button: { label: "Edit" },
  },
  pause: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Start no agent on the card. A live run finishes, and feedback is still recorded.",
    done: "paused",
    word: { matter: "pause", stops: true },
    fields: {},
    comment: {},
    button: { label: "Pause" },
  },
  block: {
    by: ["operator", "person", "workflow"],
    lanes: UNFINISHED_LANES,
    help: "Stop the card until a person frees it. A live run is cancelled.",
    done: "blocked",
    word: { matter: "stop", stops: true },
    fields: {
      reason: { type: "text", label: "What is in the way?" },
      kind: {
        type: "word",
        label: "Kind",
        hint: "A second block of one kind sends the card to triage.",
        optional: true,
        longest: 64,
      },
    },
    partly: "The block is recorded",
    examples: ['"Which language?" --kind needs_input'],
    comment: { argument: "WHY" },
    button: { label: "Block", drop: "blocked" },
  },
  schedule: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Park the card until a time. A live run is cancelled.",
    done: "scheduled",
    endsStop: true,
    word: { matter: "stop", stops: true },
    fields: { until: { type: "time", label: "Until", noun: "when" } },
    examples: ["2h30m", "2030-01-31T09:00:00+02:00"],
  },
  complete: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Mark the card done. This merges nothing.",
    done: "completed",
    fields: {},
    needsFreshView: true,
    button: { label: "Complete", drop: "done", confirm: true },
  },
  undo: {
    by: ["operator", "person"],
    lanes: ["done"],
    help: "Put a card that you completed back as it was.",
    done: "put back",
    word: { matter: "life", stops: false },
    fields: {},
    button: { label: "Undo" },
  },
  archive: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Give the card up. A live run is cancelled, and its pull request stays open.",
    done: "archived",
    word: { matter: "life", stops: true },
    fields: {},
    needsFreshView: true,
    comment: { word: "cancel" },
    button: { label: "Archive", drop: "archived", confirm: true },
  },
  move: {
    by: ["operator"],
    lanes: LANES,
    help: "Put the card in any lane but running. This lifts no guard.",
    done: "moved",
    fields: { lane: { type: "lane", label: "Lane" } },
    needsFreshView: true,
    partly: "The move was tried",
    examples: ["triage"],
  },
  comment: {
    by: ["operator", "person", "workflow"],
    lanes: LANES,
    help: "Leave a remark that is not feedback.",
    done: "commented on",
    fields: { body: { type: "text", label: "Comment", noun: "comment" } },
    examples: ['"The design is in docs/greeting.md."'],
    comment: { word: "note", argument: "TEXT" },
  },
  adopt: {
    by: ["operator", "person"],
    lanes: UNFINISHED_LANES,
    help: "Make an open pull request the card's own, so that the agents review it and push to it.",
    done: "adopted",
    fields: { url: { type: "word", label: "Pull request" } },
    examples: ["https://github.com/acme/widgets/pull/7"],
    comment: {},
  },
  takeover: {
    by: ["operator"],
    lanes: UNFINISHED_LANES,
    help: "Take the card's issue or pull request from the board that had it first.",
    done: "taken over",
    fields: {},
    button: { label: "Take over", confirm: true },
  },
  link: {
    by: ["operator", "person"],
    lanes: LANES,
    help: "Make the card wait for a parent.",
    done: "linked",
    fields: { parent },
    examples: ["K11"],
  },
  unlink: {
    by: ["operator", "person"],
    lanes: LANES,
    help: "Stop the card waiting for a parent.",
    done: "unlinked",
    fields: { parent },
    button: { label: "Unlink" },
    examples: ["K11"],
  },
} as const satisfies Record<string, CommandSpec>;

export type CommandName = keyof typeof COMMANDS;

export const specOf = (name: CommandName): CommandSpec => COMMANDS[name];

export const commandsBy = (kind: Actor["kind"]): CommandName[] =>
  (Object.keys(COMMANDS) as CommandName[]).filter((name) => specOf(name).by.includes(kind));
