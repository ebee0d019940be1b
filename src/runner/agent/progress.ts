import type { Failure } from "../../core/model/runs.js";
import type { Charge } from "./usage.js";

const LIMIT_WORDS = [
  /(?:status|code|error|\()\W{0,3}429\b/i,
  /rate.?limit|too many requests|resource.{0,10}exhausted|exhausted your capacity/i,
  /usage.limit|hit your .{0,20}limit|credit balance|out of credits|insufficient (?:credits|balance)/i,
  /(?<!disk )quota(?! project)/i,
];

const OVER_BUDGET: Failure = { kind: "over_budget", error: "The agent had spent all that it was given." };
/** No limit of the board's would hold the card, and each retry would spend as much again. */
const OVER_OWN_BUDGET: Failure = {
  kind: "refused",
  error: "The agent stopped at the budget in its profile's args. Its work is kept.",
  remedy: "Another run gets as much again, unless the operator changes that.",
};

/** What one start of an agent's program has said so far. */
export class Progress {
  /** The agent's latest message. */
  message: string | null = null;
  charges: Charge[] = [];
  /** Whether the program was given the board's budget. */
  hasBudget = false;
  /** The program has said that it is done, well or not, and has taken up no work since. */
  isDone = false;
  /** Whether the model has answered at all. */
  hasAnswered = false;
  #conversation: string | null = null;
  #error: Failure | null = null;

  constructor(private readonly onOpen: (conversation: string) => void) {}

  get conversation(): string | null {
    return this.#conversation;
  }

  /** The first id that a program gives is its own conversation's. */
  open(conversation: string | null): void {
    if (this.#conversation !== null || conversation === null) return;
    this.#conversation = conversation;
    this.onOpen(conversation);
  }

  /** The model answered, so any earlier error was got over. */
  answered(): void {
    this.hasAnswered = true;
    this.isDone = false;
    this.#error = null;
  }

  /**
   * Notes a failure. Call it only for the program's own error reports: the agent's text and its tools' output may
   * mention anything.
   */
  failed(message: string | null, httpStatus: number | null = null): void {
    const error = message ?? "no reason was given";
    const isLimit = httpStatus === 429 || LIMIT_WORDS.some((words) => words.test(error));
    this.#error = { kind: isLimit ? "rate_limited" : "failed", error: `The agent reported an error: ${error}` };
  }

  spentBudget(): void {
    this.#error = this.hasBudget ? OVER_BUDGET : OVER_OWN_BUDGET;
  }

  /** How the agent ended, given how its process did. A limit that was still being retried explains a time-out too. */
  ending(exit: Failure | null): Failure | null {
    if (exit?.kind === "interrupted") return exit;
    if (this.#error?.kind === "rate_limited") return this.#error;
    return exit === null || exit.kind === "failed" ? (this.#error ?? exit) : exit;
  }

  get hasFailed(): boolean {
    return this.#error !== null;
  }
}
