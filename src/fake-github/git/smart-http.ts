import { execa } from "execa";
import type { Access } from "../access.js";
import { found, Refusal } from "../refusal.js";
import type { StandInRepository } from "../repository/index.js";
import { GIT_ENV } from "./bare.js";

export const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?(\/info\/refs|\/git-upload-pack|\/git-receive-pack)$/;

const refsUnderRule = ({ rulesets }: StandInRepository, rule: string): string =>
  rulesets
    .filter(({ rules, bypass }) => bypass === "never" && rules.some(({ type }) => type === rule))
    .flatMap(({ branches }) => branches.map((branch) => `refs/heads/${branch}`))
    .join(" ");

/** Serves a fetch or a push by running `git http-backend` as the CGI program that it is. */
export async function serveGit(
  request: Request,
  access: Access,
  find: (name: string) => StandInRepository | undefined,
): Promise<Response> {
  const url = new URL(request.url);
  const [, name = "", service = ""] = found(GIT_PATH.exec(url.pathname));
  const grant = access.grantOfLogin(request);
  const repo = found(find(name));
  if (!access.reaches(grant, repo)) throw new Refusal(404, "Repository not found.");
  if (`${service}${url.search}`.includes("git-receive-pack") && grant.permissions.contents !== "write") {
    throw new Refusal(403, "Write access to repository not granted.");
  }
  if (`${service}${url.search}`.includes("git-receive-pack") && repo.archived) {
    const headers = { "content-type": "text/plain" };
    return new Response("This repository was archived so it is read-only.", { status: 403, headers });
  }
  const timesOut = service === "/git-receive-pack" && repo.workflowTimeOuts > 0;
  if (timesOut) repo.workflowTimeOuts--;

  const { stdout } = await execa("git", ["http-backend"], {
    input: new Uint8Array(await request.arrayBuffer()),
    encoding: "buffer",
    stripFinalNewline: false,
    extendEnv: false,
    // git upload-pack fails after answering "not our ref", and GitHub sends that answer.
    reject: service !== "/git-upload-pack",
    env: {
      ...GIT_ENV,
      GIT_PROJECT_ROOT: found(repo.site.git.directory?.(repo.id)),
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
      PATH_INFO: service,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers.get("content-type") ?? "",
      HTTP_CONTENT_ENCODING: request.headers.get("content-encoding") ?? "",
      REMOTE_USER: repo.site.app.botLogin,
      QUEUED_REFS: repo.pulls.flatMap(({ mergeGroup, head }) => (mergeGroup ? [`refs/heads/${head}`] : [])).join(" "),
      SIGNED_REFS: refsUnderRule(repo, "required_signatures"),
      FORWARD_REFS: refsUnderRule(repo, "non_fast_forward"),
      WORKFLOWS: timesOut ? "time-out" : (grant.permissions.workflows ?? "none"),
      PROTECTED_REFS: [...repo.protectedBranches].map((branch) => `refs/heads/${branch}`).join(" "),
    },
  });
  if (service === "/git-receive-pack") repo.refsMoved(repo.site.app.botLogin);
  return cgiResponse(Buffer.from(stdout));
}

function cgiResponse(output: Buffer): Response {
  const end = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, end).toString().split("\r\n");
  const headers = new Headers(lines.map((line) => line.split(": ", 2) as [string, string]));
  return new Response(output.subarray(end + 4), {
    status: Number.parseInt(headers.get("status") ?? "200", 10),
    headers,
  });
}
