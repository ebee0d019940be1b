import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { download } from "../../src/github/origin/attachments.js";
import { createWorld } from "../support/world.js";

const GIF = "GIF89a......";
const ASSET = `https://github.com/user-attachments/assets/${randomUUID()}`;

/** Nothing leaves the process: the first request is redirected, and any other gets an image. */
async function follow(location) {
  const seen = [];
  const fetch = async (url, { headers }) =>
    seen.push([url.host, headers?.authorization]) === 1
      ? new Response(null, { status: 302, headers: { location } })
      : new Response(GIF);
  const way = { webUrl: "https://github.com", fetch, token: async () => "t", signal: new AbortController().signal };
  return {
    seen,
    result: await download(ASSET, way).then(
      ({ type }) => type,
      ({ message }) => message,
    ),
  };
}

test("the token is not sent on to GitHub's storage", async () => {
  const host = "github-production-user-asset-6210df.s3.amazonaws.com";
  expect(await follow(`https://${host}/1/2.gif?X-Amz-Signature=0`)).toEqual({
    result: "gif",
    seen: [
      ["github.com", "token t"],
      [host, undefined],
    ],
  });
});

test.each(["https://example.invalid/a.gif", "http://user-images.githubusercontent.com/1/a.gif", "/login"])(
  "a redirect to %s is not followed",
  async (location) => {
    expect(await follow(location)).toEqual({
      result: expect.stringContaining("leads away"),
      seen: [["github.com", "token t"]],
    });
  },
);

test("a later edit adds no image, and a slow one is given up", async () => {
  const w = await createWorld();
  const [first, swapped] = [randomUUID(), randomUUID()];
  w.repo.attachments.set(swapped, Buffer.from(GIF));
  const showing = (id) => `![](${w.github.url}/user-attachments/assets/${id})`;
  const { issue } = await w.labelled({ by: "stranger", body: showing(first) });
  issue.body = showing(swapped);
  const [{ job, signal }] = w.runner.waiting;
  expect(await job.images(signal)).toEqual([{ url: expect.stringContaining(first), error: "GitHub answered 404." }]);

  w.intercept = (request, answer) => (request.url.includes(first) ? new Promise(() => {}) : answer());
  const slow = job.images(signal);
  await w.advance(10_000);
  expect(await slow).toMatchObject([{ error: "it took longer than 10 s." }]);
});
