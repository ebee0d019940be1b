/** Moves LFS objects between a mirror and its origin: by the batch API, or as files for a local repository. */

import { createReadStream, openAsBlob } from "node:fs";
import { isAbsolute } from "node:path";
import { z } from "zod";
import { clip, oneLine } from "../../../core/text/plain.js";
import { messageOf, Outage } from "../../../core/tools/errors.js";
import { timeLimit } from "../../tools/time-limit.js";
import { gitDirAround, Refusal, withToken } from "../commands/remote.js";
import type { Pointer } from "../lfs/pointers.js";
import { LfsStore } from "../lfs/store.js";
import type { Mirror } from "../mirror/mirror.js";

const MEDIA_TYPE = "application/vnd.git-lfs+json";
const BATCH_SIZE = 100;
const AT_ONCE = 4;
const CALL_MS = 20 * 60_000;

const action = z.object({ href: z.url(), header: z.record(z.string(), z.string()).nullish() });
const answerSchema = z.object({
  objects: z.array(
    z.object({
      oid: z.string(),
      error: z.object({ message: z.string() }).nullish(),
      actions: z.object({ download: action.nullish(), upload: action.nullish(), verify: action.nullish() }).nullish(),
    }),
  ),
});

type Operation = "download" | "upload";
type Actions = NonNullable<z.output<typeof answerSchema>["objects"][number]["actions"]>;

const unreachable = (error: unknown): never => {
  throw new Outage(`The LFS server could not be reached: ${messageOf(error)}`);
};

async function call({ git, branch }: Mirror, url: string, init: RequestInit): Promise<Response> {
  if (![new URL(branch.origin.url).protocol, "https:"].includes(new URL(url).protocol)) {
    throw new Refusal("The LFS server named an address that is not HTTPS.");
  }
  const signal = timeLimit(CALL_MS, git.signal);
  const response = await fetch(url, { ...init, signal }).catch(unreachable);
  if (response.ok) return response;
  const { status } = response;
  const said = z.object({ message: z.string() }).safeParse(await response.json().catch(() => null)).data?.message;
  const message = `The LFS server answered ${status}${said ? `: ${clip(oneLine(said), 500)}` : "."}`;
  // 501, 507 and 509 say that LFS is off, or that the account's storage or bandwidth is used up.
  const passes = [408, 429].includes(status) || (status >= 500 && ![501, 507, 509].includes(status));
  throw passes ? new Outage(message) : new Refusal(message, { cause: status });
}

function askBatch(mirror: Mirror, operation: Operation, objects: Pointer[]): Promise<unknown> {
  const { origin } = mirror.branch;
  async function ask(token: string | null): Promise<unknown> {
    const login = token && { authorization: `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}` };
    const response = await call(mirror, `${origin.url}/info/lfs/objects/batch`, {
      method: "POST",
      headers: { accept: MEDIA_TYPE, "content-type": MEDIA_TYPE, ...login },
      body: JSON.stringify({ operation, transfers: ["basic"], objects }),
    });
    return response.json().catch(unreachable);
  }
  return withToken(origin, ask, mirror.git.signal);
}

async function transfer(
  mirror: Mirror,
  operation: Operation,
  pointers: Pointer[],
  act: (pointer: Pointer, actions: Actions) => Promise<void>,
): Promise<void> {
  for (let from = 0; from < pointers.length; from += BATCH_SIZE) {
    const batch = pointers.slice(from, from + BATCH_SIZE);
    const { data } = answerSchema.safeParse(await askBatch(mirror, operation, batch));
    async function work(): Promise<void> {
      for (let pointer = batch.pop(); pointer; pointer = batch.pop()) {
        const { oid } = pointer;
        const answer = data?.objects.find((object) => object.oid === oid);
        if (!answer || answer.error) throw new Refusal(`LFS object ${oid}: ${answer?.error?.message ?? "no answer"}`);
        await act(pointer, answer.actions ?? {});
      }
    }
    const endings = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
    for (const ending of endings) if (ending.status === "rejected") throw ending.reason;
  }
}

async function localStore({ git, branch }: Mirror): Promise<LfsStore> {
  const env = { GIT_DIR: await gitDirAround(branch.origin.url) };
  return new LfsStore(await git.run(["rev-parse", "--path-format=absolute", "--git-common-dir"], { env }));
}

async function copyMissing(from: LfsStore, to: LfsStore, pointers: Pointer[]): Promise<void> {
  for (const pointer of pointers.filter((each) => !to.has(each))) {
    if (!from.has(pointer)) throw new Refusal(`${from.folder} does not have the LFS object ${pointer.oid}.`);
    await to.add(async (write) => {
      for await (const chunk of createReadStream(from.pathOf(pointer))) write(chunk);
    }, pointer);
  }
}

export async function downloadObjects(mirror: Mirror, pointers: Pointer[]): Promise<void> {
  const store = new LfsStore(mirror.path);
  const missing = [...new Map(pointers.map((each) => [each.oid, each])).values()].filter((each) => !store.has(each));
  if (missing.length === 0) return;
  if (isAbsolute(mirror.branch.origin.url)) return copyMissing(await localStore(mirror), store, missing);
  await transfer(mirror, "download", missing, async (pointer, { download }) => {
    if (!download) throw new Refusal(`The LFS server does not offer the object ${pointer.oid}.`);
    const { body } = await call(mirror, download.href, { headers: download.header ?? {} });
    async function read(write: (chunk: Uint8Array) => void): Promise<void> {
      let size = 0;
      for await (const chunk of body ?? []) {
        write(chunk);
        size += chunk.length;
        if (size > pointer.size) return;
      }
    }
    await store.add((write) => read(write).catch(unreachable), pointer);
  });
}

/** The origin says which objects it lacks, so an upload is safe to repeat. */
export async function uploadObjects(mirror: Mirror, pointers: Pointer[]): Promise<void> {
  const store = new LfsStore(mirror.path);
  if (pointers.length === 0) return;
  if (isAbsolute(mirror.branch.origin.url)) return copyMissing(store, await localStore(mirror), pointers);
  await transfer(mirror, "upload", pointers, async (pointer, { upload, verify }) => {
    if (!upload) return;
    if (!store.has(pointer)) throw new Refusal(`A commit points at the LFS object ${pointer.oid}, which nobody has.`);
    const body = await openAsBlob(store.pathOf(pointer), { type: "application/octet-stream" });
    // To be able to follow a redirect, fetch would keep a copy of the whole file in memory.
    const put = { method: "PUT", headers: upload.header ?? {}, body, redirect: "error", window: null } as const;
    await (await call(mirror, upload.href, put)).body?.cancel();
    if (!verify) return;
    const headers = new Headers(verify.header ?? {});
    for (const name of ["accept", "content-type"]) headers.set(name, MEDIA_TYPE);
    await (await call(mirror, verify.href, { method: "POST", headers, body: JSON.stringify(pointer) })).body?.cancel();
  });
}
