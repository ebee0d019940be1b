const REDIRECTS = [301, 302, 303, 307, 308];

/** Does as `fetch` does, with `answer` in place of the network. */
export async function fetchFrom(
  answer: (request: Request) => Promise<Response>,
  input: Request | string | URL,
  init?: RequestInit,
  redirected = false,
): Promise<Response> {
  const request = new Request(input, init);
  // A body can be read only once, and a redirect may need it again.
  const resent = typeof init?.body === "string" ? init.body : request.body && (await request.clone().arrayBuffer());
  const response = await answer(request);
  const location = REDIRECTS.includes(response.status) && response.headers.get("location");
  if (!location || request.redirect === "manual") {
    return Object.defineProperties(response, { url: { value: request.url }, redirected: { value: redirected } });
  }
  if (request.redirect === "error") throw new TypeError("fetch failed", { cause: new Error("unexpected redirect") });
  const target = new URL(location, request.url);
  const headers = new Headers(request.headers);
  if (target.origin !== new URL(request.url).origin) headers.delete("authorization");
  const becomesRead = response.status === 303 || (response.status < 303 && request.method === "POST");
  const again = becomesRead ? { method: "GET" } : { method: request.method, body: resent };
  return fetchFrom(answer, target, { ...again, headers, signal: request.signal }, true);
}
