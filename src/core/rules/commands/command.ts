/** The types of commands, derived from their tables. */

import type { Lane } from "../../model/card.js";
import type { Posting } from "../../model/feedback.js";
import type { Adoptable } from "../../model/github.js";
import type { CardRole } from "../../model/roles.js";
import type { REPORTS, ReportName } from "./reports.js";
import type { COMMANDS, CommandName } from "./table.js";

interface Values {
  text: string;
  word: string;
  number: number;
  time: Date;
  lane: Lane;
  role: CardRole;
  card: number;
  flag: boolean;
  names: string[];
}

type ValueOf<Spec> = Spec extends { each: infer Each }
  ? FromSpecs<Each>[]
  : Spec extends { type: infer Type extends keyof Values }
    ? Values[Type]
    : never;

type MayBeLeftOut = { optional: unknown } | { unless: unknown };

type FromSpecs<Specs> = {
  [Name in keyof Specs as Specs[Name] extends MayBeLeftOut ? never : Name]: ValueOf<Specs[Name]>;
} & { [Name in keyof Specs as Specs[Name] extends MayBeLeftOut ? Name : never]?: ValueOf<Specs[Name]> };

/** What some commands carry that no one types. */
interface Extras {
  adopt: { found: Adoptable };
  /** Makes a workflow's feedback a check on the head, which is withdrawn if the head moves first. */
  route: { checkKey?: string };
  bounce: { checkKey?: string };
  /** The feedback came in a comment, which is an item already. */
  steer: { inLedger?: boolean };
  /** The other repositories that its giver can write to. */
  accept: { writable?: string[] };
  /** The post that it was written in. */
  comment: { posting?: Posting };
}

/** What the giver of a command had seen: the card's events up to `seq`, or whatever was there at a time on GitHub. */
export type Seen =
  | { seq: number }
  | {
      at: number;
      /** When GitHub says that a commit was pushed. */
      pushed?: { commit: string; at: number };
    };

export type FieldsOf = {
  [Name in CommandName]: FromSpecs<(typeof COMMANDS)[Name]["fields"]> &
    (Name extends keyof Extras ? Extras[Name] : unknown) & { seen?: Seen };
} & { [Name in ReportName]: NonNullable<(typeof REPORTS)[Name]["fields"]> };

export type Command<Name extends keyof FieldsOf = keyof FieldsOf> = {
  [Each in Name]: { name: Each } & FieldsOf[Each];
}[Name];

/** A command as it is offered, with the fields that are known already. */
export type Offer = { [Name in CommandName]: { name: Name } & Partial<FieldsOf[Name]> }[CommandName];

export interface Outcome {
  /** `queued`: feedback waits for the author. `diverted`: it took effect, but not with the end that it names. */
  result: "done" | "queued" | "diverted" | "unchanged";
  message: string;
}

/** A handler returns an outcome only where that is not simply "done". */
// biome-ignore lint/suspicious/noConfusingVoidType: most handlers are plain procedures
export type Handled = Outcome | void;
