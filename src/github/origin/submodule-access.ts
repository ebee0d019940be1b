import type { Repo } from "../../core/model/repos.js";
import { messageOf } from "../../core/tools/errors.js";
import type { Origin } from "../../runner/ports/runner.js";
import { isTransient, unlessGone } from "../client/errors.js";
import type { Schemas } from "../payloads.js";
import type { GitHubContext } from "../scope.js";

type Reach = NonNullable<Origin["reach"]>;

interface RepoJson {
  id: number;
  private: boolean;
}

/** Being able to push to `repo` must not open every repository that the App can see. */
async function reach({ client }: GitHubContext, repo: Repo, asker: string | null, name: string): ReturnType<Reach> {
  const api = client.installation(repo);
  const other = await unlessGone(api.get<RepoJson>(`/repos/${name}`));
  if (!other)
    return { refused: `${name} does not exist, or is private and not in the installation that has ${repo.fullName}.` };
  if (other.private && other.id !== repo.id) {
    if (!(await api.get<RepoJson>(`/repos/${repo.fullName}`)).private) {
      return { refused: `${name} is private, and an agent could copy it into ${repo.fullName}, which is public.` };
    }
    const path = `/repos/${name}/collaborators/${encodeURIComponent(asker ?? "")}/permission`;
    const role =
      asker === null
        ? "operator"
        : (await unlessGone(api.get<Schemas["repository-collaborator-permission"]>(path)))?.permission;
    if (!role || role === "none")
      return { refused: `${name} is private, and ${asker}, who asked for the work, cannot read it.` };
  }
  // Any token reads a public repository, but one can be made only for the installation's own.
  const token = client.readToken(other.private ? { ...repo, id: other.id } : repo);
  return { token: token.get, dropToken: token.drop };
}

export function submoduleAccess(github: GitHubContext, repo: Repo, asker: string | null): Reach {
  return (name) =>
    reach(github, repo, asker, name).catch((error: unknown) => {
      if (isTransient(error)) throw error;
      return { refused: `GitHub would not say who may read ${name}: ${messageOf(error)}` };
    });
}
