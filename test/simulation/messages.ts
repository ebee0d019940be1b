/**
 * Requests and responses whose bodies are plain strings. Node's own make a stream and an abort signal for each, which
 * took an eighth of a story's time, and nothing here streams or is aborted.
 */

const NEVER = new AbortController().signal;

class Message {
  constructor(body, headers) {
    this.body = body instanceof Uint8Array ? Buffer.from(body).toString() : (body ?? null);
    this.headers = new Headers(headers);
  }

  async text() {
    return this.body ?? "";
  }

  async json() {
    return JSON.parse(this.body);
  }

  async arrayBuffer() {
    return new TextEncoder().encode(this.body ?? "").buffer;
  }
}

class PlainRequest extends Message {
  signal = NEVER;

  constructor(url, { method = "GET", redirect = "follow", body, headers } = {}) {
    super(body, headers);
    Object.assign(this, { url: String(url), method, redirect });
  }

  clone() {
    return new PlainRequest(this.url, this);
  }
}

class PlainResponse extends Message {
  statusText = "";

  constructor(body, { status = 200, headers } = {}) {
    super(body, headers);
    Object.assign(this, { status, ok: status >= 200 && status < 300 });
  }

  static json(value, init) {
    const response = new PlainResponse(JSON.stringify(value), init);
    response.headers.set("content-type", "application/json");
    return response;
  }

  clone() {
    return new PlainResponse(this.body, this);
  }
}

export const PLAIN_MESSAGES = { Request: PlainRequest, Response: PlainResponse };
export const NO_TIME_LIMITS = { timeout: () => NEVER };
