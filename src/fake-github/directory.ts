import type { Installation } from "./model.js";
import type { StandInRepository } from "./repository/index.js";

/** Every repository and installation, by id. */
export class Directory {
  readonly repositories = new Map<number, StandInRepository>();
  readonly installations = new Map<number, Installation>();

  /** Ignores letter case. A former name works until another repository takes it. */
  find(fullName: string): StandInRepository | undefined {
    const matches = (name: string): boolean => name.toLowerCase() === fullName.toLowerCase();
    const all = [...this.repositories.values()];
    return all.find((repo) => matches(repo.fullName)) ?? all.find((repo) => repo.formerNames.some(matches));
  }

  repositoriesOf(installation: Installation): StandInRepository[] {
    return [...this.repositories.values()].filter((repo) => repo.installation === installation);
  }
}
