/** Webhooks of GitHub's size, and a sender that costs little. Requests are made ready before the clock starts. */

import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";

const PAYLOAD_BYTES = 10_000;
const ANSWER_WITHIN_MS = 10_000;
let lastCommentId = 1e9;

/** The stand-in leaves out the fields that the App does not read. Here, every second one put back is a link. */
export function atRealSize(payload) {
  const full = structuredClone(payload);
  const parts = [full.repository, full.repository.owner, full.issue, full.issue.user, full.comment.user, full.sender];
  for (let n = 0; JSON.stringify(full).length < PAYLOAD_BYTES; n++) {
    const link = `${full.repository.url}/part_${n}{/number}`;
    Object.assign(parts[n % parts.length], { [`part_${n}_url`]: link, [`part_${n}_count`]: n });
  }
  return full;
}

export function webhook({ webhookSecret }, payload) {
  const body = JSON.stringify(payload);
  const head = [
    "POST /api/github/webhooks HTTP/1.1",
    "Host: 127.0.0.1",
    "Content-Type: application/json",
    `Content-Length: ${Buffer.byteLength(body)}`,
    "X-GitHub-Event: issue_comment",
    `X-GitHub-Delivery: ${randomUUID()}`,
    `X-Hub-Signature-256: sha256=${createHmac("sha256", webhookSecret).update(body).digest("hex")}`,
  ];
  return Buffer.from(`${head.join("\r\n")}\r\n\r\n${body}`);
}

/** New comments in the likeness of `payloads`, taken in turn. */
export function commentsLike(github, payloads, count) {
  return Array.from({ length: count }, (_, n) => {
    const payload = payloads[n % payloads.length];
    const id = ++lastCommentId;
    return webhook(github, { ...payload, comment: { ...payload.comment, id, body: `Please rename widget ${id}.` } });
  });
}

function isWhole(answer) {
  const length = /content-length: (\d+)/i.exec(answer);
  if (!length) return answer.endsWith("\r\n0\r\n\r\n");
  return answer.includes("\r\n\r\n") && answer.length >= answer.indexOf("\r\n\r\n") + 4 + Number(length[1]);
}

/** Each connection sends its next request once the last is answered. Any answer but a 2xx is an error. */
export async function send(url, requests, connections = 32) {
  const sockets = Array.from({ length: connections }, () => connect(Number(new URL(url).port), "127.0.0.1"));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  const times = [];
  let next = 0;
  const work = (socket) =>
    new Promise((resolve, reject) => {
      let answer;
      let sentAt;
      function sendNext() {
        if (next === requests.length) return resolve();
        answer = "";
        sentAt = performance.now();
        socket.write(requests[next++]);
      }
      socket.setNoDelay().setEncoding("latin1").on("error", reject);
      socket.setTimeout(ANSWER_WITHIN_MS).on("timeout", () => reject(new Error("A webhook was not answered.")));
      socket.on("close", () => reject(new Error("The server hung up.")));
      socket.on("data", (text) => {
        answer += text;
        if (!isWhole(answer)) return;
        if (!answer.startsWith("HTTP/1.1 2")) return reject(new Error(`A webhook was refused: ${answer}`));
        times.push(performance.now() - sentAt);
        sendNext();
      });
      sendNext();
    });
  const began = performance.now();
  await Promise.all(sockets.map(work));
  const perSecond = (1000 * requests.length) / (performance.now() - began);
  for (const socket of sockets) socket.destroy();
  return { times, perSecond };
}
