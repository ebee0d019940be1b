import type { FeedbackKind } from "./feedback.js";
import type { Intent, Role } from "./runs.js";

/** The file that `KANBOUNCE_BRIEF` names. */
export interface Brief {
  card: { id: number; title: string; body: string };
  role: Role;
  intent: Intent;
  pr: { number: number; url: string } | null;
  skills: { name: string; path: string }[];
  feedback: {
    id: number;
    kind: FeedbackKind;
    author: string;
    body: string;
    path: string | null;
    line: number | null;
    url: string | null;
  }[];
  /** Those that stand. A line is of the checkout. */
  findings: { id: number; path: string | null; line: number | null; body: string; optional: boolean }[];
  /** The runner adds the rest. This is a read-only folder of what is too long for the prompt. */
  context_dir?: string;
  context_files?: Omit<ContextFile, "text">[];
  lessons?: string[];
  /** Conventions are null without a repository. */
  conventions?: Conventions | null;
  images?: { url: string; path: string | null; error: string | null }[];
}

export interface ContextFile {
  name: string;
  about: string;
  text: string;
}

/** Read from the base. */
export interface Conventions {
  pr_templates: { path: string; text: string }[];
  /** Newest first. */
  commit_subjects: string[];
}

/** What was fetched for a checkout besides its own commits. */
export interface Content {
  submodules: string[];
  emptySubmodules: string[];
  lfs: boolean;
}

/** What only the prepared checkout can tell the prompt. */
export interface CheckoutFacts {
  branch: string;
  /** The base branch, which the checkout has as `origin/BASE`. */
  base: string;
  head: string;
  /** Files left with conflict markers for the author to resolve. */
  conflicts: string[];
  content?: Content;
  /** How the setup or a service fails here, though it works on the base. */
  unready?: string;
  /** The branch's own commits that this role has not seen, newest first. For an author, only other people's. */
  unseen?: string[];
  /** The repository's other instruction files that bear on the task or the change. */
  instructions?: string[];
  /** What is here of earlier runs' unpushed work. `lost`: there was some, and it could not be read. */
  kept?: { commits: string[]; edits: string[]; branches: string[]; stashes: number } | "lost";
}
