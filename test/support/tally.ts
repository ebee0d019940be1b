import { TALLIES } from "../../src/core/views/tallies.js";

/** Does on the test's own thread what the server does on another. */
export const tallyIn =
  (store) =>
  async (name, ...given) =>
    TALLIES[name](store, ...given);
