import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { messageOf } from "../core/tools/errors.js";
import { LIMITS, megabytes } from "../core/tools/limits.js";

const PATIENCE_SECONDS = 60;

export const tooLarge = (what: string): Error =>
  new Error(`${what} is past the limit of ${megabytes(LIMITS.requestBytes)}.`);

/** The same call may work later. */
export class Unreachable extends Error {}

interface Reply {
  status: number;
  text: string;
}

async function read(response: IncomingMessage): Promise<Reply> {
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) text += chunk;
  return { status: response.statusCode ?? 0, text };
}

/** Calls /api/v1. Whatever goes wrong is thrown in words for the user. */
export class Client {
  constructor(private readonly server: { url: string; token: string }) {}

  get<Answer>(path: string): Promise<Answer> {
    return this.#call("GET", path, "");
  }

  post<Answer>(path: string, body: object = {}): Promise<Answer> {
    return this.#call("POST", path, JSON.stringify(body));
  }

  /** The text of an event stream, as it comes. */
  async *stream(path: string): AsyncGenerator<string> {
    let reply: Reply;
    try {
      const response = await this.#open("GET", path, "");
      if (response.headers["content-type"]?.startsWith("text/event-stream")) return yield* response.setEncoding("utf8");
      reply = await read(response);
    } catch (error) {
      throw this.#unreachable(error as NodeJS.ErrnoException);
    }
    if (reply.status >= 500) throw new Unreachable(`${this.server.url} answered with status ${reply.status}.`);
    this.#answerOf(reply);
    throw this.#stranger(reply);
  }

  async #call<Answer>(method: string, path: string, body: string): Promise<Answer> {
    // The server would hang up in the middle of such a body, and its reason could be lost.
    if (Buffer.byteLength(body) > LIMITS.requestBytes) throw tooLarge("The request");
    const reply = await this.#open(method, path, body)
      .then(read)
      .catch((error) => {
        throw this.#unreachable(error);
      });
    return this.#answerOf(reply);
  }

  #answerOf<Answer>(reply: Reply): Answer {
    if (reply.status === 401) {
      throw new Error(
        `The server at ${this.server.url} refused the token. ` +
          "Set KANBOUNCE_TOKEN to the server's, which is in the file `token` in its home unless it was given one.",
      );
    }
    let answer: Answer & { detail?: unknown };
    try {
      answer = JSON.parse(reply.text);
    } catch {
      throw this.#stranger(reply);
    }
    if (reply.status < 300) return answer;
    throw typeof answer?.detail === "string" ? new Error(answer.detail) : this.#stranger(reply);
  }

  async #open(method: string, path: string, body: string): Promise<IncomingMessage> {
    const { url, token } = this.server;
    const request = url.startsWith("https:") ? httpsRequest : httpRequest;
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    return new Promise<IncomingMessage>((resolve, reject) => {
      const sent = request(`${url}/api/v1${path}`, { method, headers, timeout: PATIENCE_SECONDS * 1000 }, resolve);
      sent.on("timeout", () => sent.destroy(new Error(`it was silent for ${PATIENCE_SECONDS} seconds`)));
      sent.on("error", reject).end(body);
    });
  }

  #unreachable(error: NodeJS.ErrnoException): Error {
    const { url } = this.server;
    return new Unreachable(
      error.code === "ECONNREFUSED"
        ? `No server is running at ${url}. Start one with \`kanbounce serve\`, or set KANBOUNCE_URL to its address.`
        : `No answer came from ${url}: ${messageOf(error) || error.code}`,
    );
  }

  #stranger({ status }: Reply): Error {
    return new Error(
      `${this.server.url} answered with status ${status}, and not as kanbounce does. Check KANBOUNCE_URL.`,
    );
  }
}
