import type { Failure } from "../../core/model/runs.js";

/** Ends a run with an outcome that is already known. */
export class RunFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.error);
  }
}

/** The setup or a service has failed, so the program that needs them has not started. */
export class NotReady extends RunFailure {
  constructor(
    failure: Failure,
    /** The report's first line says how the setup or service ended, and the end of all that it printed follows. */
    readonly report: string,
    /** The hosts that the setup was refused, and that a trusted one would reach. */
    readonly downloadHosts: string[] = [],
  ) {
    super(failure);
  }
}

/** Gives a `NotReady` as a value, and throws any other error. */
export const orNotReady = <T>(step: Promise<T>): Promise<T | NotReady> =>
  step.catch((error: unknown) => {
    if (error instanceof NotReady) return error;
    throw error;
  });
