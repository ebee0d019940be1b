import { type Context, Hono } from "hono";
import { html } from "hono/html";
import type { Services } from "./context.js";

type Html = ReturnType<typeof html>;

export function webPage(
  c: Context,
  title: string,
  content: Html,
  status: 200 | 422 = 200,
): Response | Promise<Response> {
  return c.html(
    html`<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>
<style>body { font: 16px/1.5 system-ui; max-width: 44rem; margin: 2rem auto } pre { white-space: pre-wrap }</style>
<main><p>This is a stand-in for GitHub.</p><h1>${title}</h1>${content}</main></html>`,
    status,
  );
}

/** Where a link to an issue or a pull request leads: its conversation, as plain text. */
export function conversationPages({ directory }: Services): Hono {
  return new Hono().on("GET", ["/:owner/:name/pull/:number", "/:owner/:name/issues/:number"], (c, next) => {
    const repo = directory.find(`${c.req.param("owner")}/${c.req.param("name")}`);
    if (!repo) return next();
    const issue = repo.issue(Number(c.req.param("number")));
    const said = [...repo.comments, ...repo.inlineComments].filter(({ number }) => number === issue.number);
    const posts = [issue, ...said.sort((a, b) => a.id - b.id)].map(
      ({ author, body }) => html`<h2>${author}</h2><pre>${body?.replace(/<!--[^>]*-->/g, "").trim()}</pre>`,
    );
    return webPage(c, `${issue.title} #${issue.number} (${issue.state})`, html`${posts}`);
  });
}
