import { createHash } from "node:crypto";
import { posix } from "node:path";
import { Hono } from "hono";
import { z } from "zod";
import type { Role } from "../model.js";
import { repositoryJson, userJson } from "../payloads.js";
import { found, invalid } from "../refusal.js";
import { byId } from "../repository/state.js";
import { timestamp } from "../site.js";
import { type Env, input, numberParam, page } from "./context.js";

const PERMISSIONS: Record<Role, string> = {
  admin: "admin",
  maintain: "write",
  write: "write",
  triage: "read",
  read: "read",
};

const dispatch = z.object({
  event_type: z.string().min(1).max(100),
  client_payload: z.record(z.string(), z.unknown()).default({}),
});

export const repositoryRoutes = new Hono<Env>()
  .get("/", (c) => c.json(repositoryJson(c.var.repo)))
  .get("/collaborators/:login/permission", (c) => {
    const login = c.req.param("login");
    const role = c.var.repo.roleOf(login);
    const user = userJson(c.var.repo.site, login);
    return c.json({ permission: role ? PERMISSIONS[role] : "none", role_name: role ?? "", user });
  })
  .get("/contents/:path{.+}", (c) => {
    const { repo } = c.var;
    const path = c.req.param("path");
    const sha = repo.resolve(c.req.query("ref") ?? repo.defaultBranch);
    const bytes = repo.site.git.readFile(repo.id, sha, path);
    if (!bytes) {
      const entries = found(repo.site.git.listFolder?.(repo.id, sha, path));
      return c.json(entries.map((entry) => ({ ...entry, path: `${path}/${entry.name}` })));
    }
    if (c.req.header("accept")?.includes(".raw")) {
      return c.body(new Uint8Array(bytes), 200, { "content-type": "application/vnd.github.raw; charset=utf-8" });
    }
    return c.json({
      type: "file",
      name: posix.basename(path),
      path,
      size: bytes.length,
      sha: createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex"),
      encoding: "base64",
      content: bytes.toString("base64").replace(/.{1,60}/g, "$&\n"),
    });
  })
  .get("/branches/:branch{.+}", (c) => {
    const asked = c.req.param("branch");
    // GitHub redirects a former name, and clients follow.
    const name = c.var.repo.branchHead(asked) ? asked : (c.var.repo.renamedBranches.get(asked) ?? asked);
    const sha = found(c.var.repo.branchHead(name));
    const contexts = c.var.repo.protectedByChecks.get(name);
    const required_status_checks = { enforcement_level: contexts ? "non_admins" : "off", contexts: contexts ?? [] };
    const enabled = c.var.repo.protectedBranches.has(name) || contexts !== undefined;
    const isRuled = c.var.repo.rulesOn(name).length > 0;
    return c.json({
      name,
      commit: { sha },
      protected: enabled || isRuled,
      protection: { enabled, required_status_checks },
    });
  })
  .get("/activity", (c) => {
    const moves = c.var.repo.activity.filter(({ ref }) => ref === (c.req.query("ref") ?? ref));
    const listed = moves.map(({ at, by, forced, ...move }) => ({
      ...move,
      timestamp: timestamp(at),
      ...(forced && { activity_type: "force_push", actor: { login: by } }),
    }));
    return c.json(page(c, listed.reverse()));
  })
  .get("/rules/branches/:branch{.+}", (c) => c.json(page(c, c.var.repo.rulesOn(c.req.param("branch")))))
  .get("/rulesets/:id", (c) => {
    const { id, name, rules, bypass } = byId(c.var.repo.rulesets, numberParam(c, "id"));
    return c.json({ id, name, target: "branch", enforcement: "active", rules, current_user_can_bypass: bypass });
  })
  .get("/git/matching-refs/:prefix{.+}", (c) => {
    const refs = c.var.repo.refsUnder(`refs/${c.req.param("prefix")}`);
    return c.json(refs.map(([ref, sha]) => ({ ref, object: { type: "commit", sha } })));
  })
  .get("/git/ref/:ref{.+}", (c) => {
    const ref = `refs/${c.req.param("ref")}`;
    return c.json({ ref, object: { type: "commit", sha: c.var.repo.resolve(ref) } });
  })
  .post("/dispatches", async (c) => {
    const { event_type: eventType, client_payload: payload } = await input(c, dispatch);
    if (Object.keys(payload).length > 10) invalid("client_payload may have 10 properties at most");
    if (Buffer.byteLength(JSON.stringify(payload)) >= 65_536) invalid("client_payload is too large");
    c.var.repo.dispatches.push({ eventType, payload });
    return c.body(null, 204);
  });
