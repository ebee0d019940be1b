import type { Actor } from "./card.js";

export const operator = (name = "operator"): Actor => ({ kind: "operator", name });
export const person = (login: string): Actor => ({ kind: "person", name: login });
export const workflow = (name: string): Actor => ({ kind: "workflow", name });

export const RUN: Actor = { kind: "run", name: "a run" };
export const GITHUB: Actor = { kind: "github", name: "GitHub" };
export const CLOCK: Actor = { kind: "clock", name: "the clock" };

export const loginOf = ({ kind, name }: Actor): string | undefined => (kind === "person" ? name : undefined);
