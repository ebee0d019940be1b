/** A call that changed nothing: bad input, no such card, a caller without the right, or a rule of the board said no. */
export class BoardError extends Error {
  override readonly name = "BoardError";

  constructor(
    readonly code: "invalid" | "not_found" | "forbidden" | "refused",
    message: string,
    /** The field of the API's call that is at fault, so that a form can say it there. */
    readonly field?: string,
  ) {
    super(message);
  }
}

export const invalid = (message: string, field?: string): BoardError => new BoardError("invalid", message, field);
export const refusal = (message: string, field?: string): BoardError => new BoardError("refused", message, field);
export const noSuchCard = (id: number): BoardError => new BoardError("not_found", `There is no card K${id}.`);
export const noSuchRepo = (name: string): BoardError =>
  refusal(`The App is not installed on ${name}, or there is no such repository.`, "repo");

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The disk is full, failing or locked: nothing is wrong with what was being written. */
export const isStorageFault = (error: unknown): boolean =>
  error instanceof Error && "code" in error && /^SQLITE_(FULL|IOERR|BUSY|READONLY|CANTOPEN)/.test(String(error.code));

/** A service that the board relies on cannot be asked. The same call may work later. */
export class Outage extends Error {}

/** Whether trying again could help, so that work must not be given up for it. */
export const isWorthRetrying = (error: unknown): boolean =>
  error instanceof Outage || /No space left|ENOSPC|aborted|was stopped/i.test(messageOf(error));
