import type { Feedback } from "../../model/feedback.js";

/** An item in one of these has yet to get its answer. */
export const OPEN_STATES = ["delivered", "pending", "screening"] as const;

export const isOpen = ({ state }: Pick<Feedback, "state">): boolean => OPEN_STATES.some((open) => open === state);
