import { readFile } from "node:fs/promises";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { problem } from "../api/problems.js";
import { unlessMissing } from "../runner/tools/files.js";

/** The same folder from src/ and from dist/. */
const BUILT = new URL("../../dist/web/", import.meta.url);

const FILES = [
  { name: "index.html", type: "text/html", paths: ["/", "/signin/*", "/cards/*", "/plots", "/schedules", "/connect"] },
  // The bundler names the parts that are loaded on demand.
  { type: "text/javascript", paths: ["/:script{[\\w-]+\\.js}"] },
  { name: "app.css", type: "text/css", paths: ["/app.css"] },
  { name: "favicon.svg", type: "image/svg+xml", paths: ["/favicon.svg"] },
];

/** `githubUrl` is where the form that registers the App goes. */
export function pageHeaders(githubUrl: string | undefined): Record<string, string> {
  const policy = [
    "default-src 'none'",
    ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
    "base-uri 'none'",
    "frame-ancestors 'none'",
    `form-action 'self' ${githubUrl ?? ""}`.trim(),
  ];
  return {
    "content-security-policy": policy.join("; "),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
    "cache-control": "no-cache",
  };
}

/** The web board's files. They hold nothing of the board, so anyone may read them. */
export function pageRoutes(githubUrl: string | undefined): Hono {
  const routes = new Hono();
  const headers = pageHeaders(githubUrl);
  async function send(name: string, type: string, status = 200): Promise<Response> {
    const text = await unlessMissing(readFile(new URL(name, BUILT), "utf8"));
    if (typeof text !== "string") return problem(404, `${name} has not been built. Run \`npm run build\`.`);
    return new Response(text, { status, headers: { ...headers, "content-type": `${type}; charset=utf-8` } });
  }
  for (const { name, type, paths } of FILES) {
    routes.on("GET", paths, etag(), ({ req }) => send(name ?? `${req.param("script")}`, type));
  }
  // A person who mistypes an address gets the page, which says so and leads back.
  routes.use(async (context, next) => {
    await next();
    const { req, res } = context;
    const isVisit =
      req.method === "GET" && req.header("accept")?.includes("text/html") && !req.path.startsWith("/api/");
    if (isVisit && res.status === 404) context.res = await send("index.html", "text/html", 404);
  });
  return routes;
}
