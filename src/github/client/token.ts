import type { Clock } from "../../core/tools/clock.js";
import type { Schemas } from "../payloads.js";
import { NotYet, TokenLag } from "./errors.js";

type Minted = Schemas["installation-token"];

/** How long GitHub may take to know a token that it has made. */
const LAG_MS = 10_000;
const LAG_STEP_MS = 500;

/** An installation token, minted when it is first wanted and again once it is old. */
export class Token {
  #current: { minted: Promise<Minted>; at: number } | null = null;
  #accepted: string | null = null;

  constructor(
    private readonly clock: Clock,
    private readonly mint: () => Promise<Minted>,
    private readonly lifeMs: number,
  ) {}

  readonly get = async (): Promise<string> => (await this.#minted()).token;

  readonly permissions = async (): Promise<Schemas["app-permissions"]> => (await this.#minted()).permissions ?? {};

  readonly drop = (): void => {
    this.#current = null;
  };

  noteAccepted(value: string): void {
    this.#accepted = value;
  }

  wasAccepted(value: string): boolean {
    return this.#accepted === value;
  }

  /** For a token that GitHub has never taken. Another would only start the lag again, so this one gets its time. */
  explainRefusal(): NotYet {
    const now = this.clock.now();
    if (this.#current && now - this.#current.at < LAG_MS)
      return new TokenLag("GitHub does not know the App's new token yet.", now + LAG_STEP_MS);
    this.drop();
    return new NotYet("GitHub refuses the App's token, so another is tried.");
  }

  #minted(): Promise<Minted> {
    const now = this.clock.now();
    if (!this.#current || now - this.#current.at >= this.lifeMs || now < this.#current.at) {
      const minted = this.mint();
      minted.catch(this.drop);
      this.#current = { minted, at: now };
    }
    return this.#current.minted;
  }
}
