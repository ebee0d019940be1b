import type { App } from "./app.js";
import type { GitBackend } from "./git/backend.js";
import type { Issue, Written } from "./model.js";
import type { Webhooks } from "./webhooks.js";

export function timestamp(at: number): string {
  return new Date(at).toISOString().replace(/\.\d+Z$/, "Z");
}

/** What all repositories share. */
export class Site {
  readonly issuesById = new Map<number, { issue: Issue; owner: string }>();
  // Above 2^32, to catch a client that keeps ids in 32 bits.
  private lastId = 5_000_000_000;
  private readonly namedIds = new Map<string, number>();

  constructor(
    readonly app: App,
    readonly git: GitBackend,
    readonly webhooks: Webhooks,
    readonly now: () => number,
    public apiUrl: string,
  ) {}

  get url(): string {
    return new URL(this.apiUrl).origin.replace("//api.", "//");
  }

  nextId(): number {
    return ++this.lastId;
  }

  /** The lasting id of something known by name, such as an account or a label. */
  idOf(kind: string, name: string): number {
    const key = `${kind}:${name.toLowerCase()}`;
    const id = this.namedIds.get(key) ?? 4_400_000_000 + this.namedIds.size;
    this.namedIds.set(key, id);
    return id;
  }

  time(): string {
    return timestamp(this.now());
  }

  writtenBy(author: string): Written {
    const at = this.time();
    return { id: this.nextId(), author, createdAt: at, updatedAt: at };
  }
}
