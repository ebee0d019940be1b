import type { Card, Lane } from "./card.js";
import type { Role } from "./runs.js";

interface RoleSpec {
  /** The lane in which a card waits for this role, and the one in which its run works. Without them, any. */
  waitsIn?: Lane;
  worksIn?: Lane;
  /** `@login` can fill it, and then no agent runs. */
  mayBePerson: boolean;
  /** It changes the work: it gets the skills, and the respawn guard holds it. */
  writes: boolean;
  answersFeedback?: true;
  /** Its next run on the card goes on with its conversation. */
  resumes?: true;
}

export const ROLES: Record<Role, RoleSpec> = {
  author: {
    waitsIn: "ready",
    worksIn: "running",
    mayBePerson: false,
    writes: true,
    answersFeedback: true,
    resumes: true,
  },
  planner: { waitsIn: "ready", worksIn: "running", mayBePerson: false, writes: false, answersFeedback: true },
  reviewer: { waitsIn: "review", worksIn: "review", mayBePerson: true, writes: false },
  screener: { mayBePerson: false, writes: false },
  answerer: { waitsIn: "ready", worksIn: "running", mayBePerson: false, writes: false, resumes: true },
};

/** The roles that a card has of its own. The others come from the settings. */
export const ROLE_NAMES = ["author", "reviewer"] as const;
export type CardRole = (typeof ROLE_NAMES)[number];

/** A person, as a card or the settings name one. */
export const LOGIN = /^@[a-z\d][\w-]{0,99}$/i;

export const isPerson = (name: string): boolean => name.startsWith("@");

/** The profile that fills a role, unless nobody or a person does. */
export function profileFor(card: Partial<Record<Role, string | null>>, role: Role): string | null {
  const name = card[role === "answerer" ? "author" : role] ?? null;
  return name !== null && ROLES[role].mayBePerson && isPerson(name) ? null : name;
}

/** The reviewer's profile, or else the author's. */
export const answererAmong = (roles: Partial<Record<CardRole, string | null>>): string | null =>
  profileFor(roles, "reviewer") ?? profileFor(roles, "author");

/** The run that the card is waiting for, if any. */
export function nextTurn(
  card: Partial<Record<Role, string | null>> & Pick<Card, "kind" | "lane" | "liveRunId">,
): { role: Role; profile: string } | null {
  const own: readonly Role[] = card.kind === "question" ? ["answerer"] : card.planner ? ["planner"] : ROLE_NAMES;
  const role = card.screener ? "screener" : own.find((name) => ROLES[name].waitsIn === card.lane);
  const profile = role && card.liveRunId === null ? profileFor(card, role) : null;
  return role && profile !== null ? { role, profile } : null;
}
