/** What a thread of the pool runs. */

import type { Store } from "../core/ports/store.js";
import { TALLIES, type TallyName } from "../core/views/tallies.js";
import { openReader } from "../store/sqlite.js";

export interface TallyTask {
  path: string;
  name: TallyName;
  given: unknown[];
}

let store: Store | undefined;

export default function runTally({ path, name, given }: TallyTask): unknown {
  store ??= openReader(path);
  return Reflect.apply(TALLIES[name], undefined, [store, ...given]);
}
