import { hash, randomBytes } from "node:crypto";
import type { Clock } from "../core/tools/clock.js";

const MOST_UNSPENT = 100;

/** Looking up a digest tells nothing of the code by its timing. */
const keyOf = (code: string, holder: string): string => hash("sha256", `${holder}:${code}`);

/** Random codes that work once, for a while, and only for the holder that they were issued to. A restart voids them. */
export class OneTimeCodes {
  readonly #until = new Map<string, number>();

  constructor(
    private readonly clock: Clock,
    private readonly lifeMs: number,
  ) {}

  issue(holder = ""): string {
    // Hex, so that a terminal takes the whole of a link that ends in it.
    const code = randomBytes(24).toString("hex");
    this.#until.set(keyOf(code, holder), this.clock.now() + this.lifeMs);
    const [oldest = ""] = this.#until.keys();
    if (this.#until.size > MOST_UNSPENT) this.#until.delete(oldest);
    return code;
  }

  holds(code: string, holder = ""): boolean {
    return (this.#until.get(keyOf(code, holder)) ?? 0) > this.clock.now();
  }

  spend(code: string, holder = ""): boolean {
    return this.holds(code, holder) && this.#until.delete(keyOf(code, holder));
  }
}
