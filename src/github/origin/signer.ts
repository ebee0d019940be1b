import type { Repo } from "../../core/model/repos.js";
import { messageOf } from "../../core/tools/errors.js";
import type { Refused, Signer } from "../../runner/ports/runner.js";
import { isTransient } from "../client/errors.js";
import type { GitHubContext } from "../scope.js";

interface CommitJson {
  sha: string;
  author: { name: string; email: string };
  verification?: { verified: boolean; reason: string };
}

function refusalOf(error: unknown): Refused {
  if (isTransient(error)) throw error;
  return { refused: `GitHub would not sign the commits: ${messageOf(error)}` };
}

/** GitHub signs a commit that an App creates with no author, committer or signature of its own. */
export function signerFor({ client }: GitHubContext, repo: Repo): Signer {
  const api = client.installation(repo);
  const root = `/repos/${repo.fullName}/git`;
  return {
    async create(commit) {
      const made = await api.send<CommitJson>("POST", `${root}/commits`, commit).catch(refusalOf);
      if ("refused" in made) return made;
      const { sha, author, verification } = made;
      if (verification?.verified) return { id: sha, author: { name: author.name, email: author.email } };
      if (verification?.reason.startsWith("gpgverify_")) throw new Error("GitHub cannot verify signatures just now.");
      const remedy = "On Enterprise Server, an administrator must turn on web commit signing.";
      return { refused: `GitHub did not sign the commit (${verification?.reason ?? "unsigned"}). ${remedy}` };
    },
    point: (ref, sha) => api.send("PATCH", `${root}/${ref}`, { sha, force: true }).then(() => null, refusalOf),
  };
}
