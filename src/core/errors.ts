/** A call that changed nothing: bad input, no such card, or a rule of the board said no. */
export class BoardError extends Error {
  override readonly name = "BoardError";

  constructor(
    readonly code: "invalid" | "not_found" | "refused",
    message: string,
  ) {
    super(message);
  }
}

export const invalid = (message: string): BoardError => new BoardError("invalid", message);
export const refusal = (message: string): BoardError => new BoardError("refused", message);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The disk is full, failing or locked: nothing is wrong with what was being written. */
export const isStorageFault = (error: unknown): boolean =>
  error instanceof Error && "code" in error && /^SQLITE_(FULL|IOERR|BUSY|READONLY|CANTOPEN)/.test(String(error.code));

/** A service that the board relies on cannot be asked. The same call may work later. */
export class Outage extends Error {}
