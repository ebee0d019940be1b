import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect } from "vitest";
import { needs } from "../support/needs.js";
import { eventually, expectAccessible, openPage, paperSite } from "./site.js";

const test = needs("chromium");

const { outputFiles } = await build({
  entryPoints: { app: fileURLToPath(new URL("parts.tsx", import.meta.url)) },
  ...{ bundle: true, splitting: true, format: "esm", jsx: "automatic", jsxImportSource: "preact" },
  ...{ outdir: "parts", write: false },
});

/** The real page's styles, worker and content policy, with a script that draws only what a test gives it. */
async function partsPage(options) {
  const server = await paperSite().start();
  const page = await openPage(options);
  const outside = [];
  await page.route("**/*", (route) => {
    const url = new URL(route.request().url());
    const own = outputFiles.find(({ path }) => url.pathname === `/${basename(path)}`);
    if (own) return route.fulfill({ contentType: "text/javascript", body: own.text });
    if (url.origin === server.url && /^\/($|app\.css|favicon|highlighter|chunk-)/.test(url.pathname))
      return route.continue();
    outside.push(url.href);
    return route.abort();
  });
  await page.goto(server.url);
  const part = page.locator("#part");
  const draw = (text) => page.evaluate((given) => window.drawMarkdown(given), text);
  await draw("Loaded");
  await part.locator(".markdown").waitFor();
  return { page, part, draw, outside };
}

const COMMENT = `# Plan
One line
and **another**, ~~struck~~, with \`code\`, an Array<string> and README.md: https://example.com/a.

- [x] Parse
- [ ] Print
  1. nested

| Name | Size | ${"Wide".repeat(20)} |
| :-: | --: | --- |
| a | 1 | b |

\`\`\`ts
const answer = "a < b"; // ${"long ".repeat(30)}
\`\`\`

> Quoted

<details><summary>More</summary>

Folded *words*.

</details>

![A chart](https://example.com/chart.png) [![Build](https://example.com/badge.svg)](https://example.com/ci)
`;

test.each([
  ["desktop", { width: 1440, height: 900 }],
  ["phone", { width: 375, height: 740 }],
])("a comment is drawn as GitHub draws it, on a %s", async (_name, viewport) => {
  const { page, part, draw, outside } = await partsPage({ viewport });
  await draw(COMMENT);
  expect(await part.locator(".heading").textContent()).toBe("Plan");
  expect(await page.getByRole("heading").allTextContents()).toEqual(["A card"]);
  expect(await part.locator("p").first().innerText()).toBe(
    "One line\nand another, struck, with code, an Array<string> and README.md: https://example.com/a.",
  );
  const boxes = await part.getByRole("checkbox").evaluateAll((all) => all.map((box) => [box.checked, box.disabled]));
  expect(boxes).toEqual([
    [true, true],
    [false, true],
  ]);
  expect(await part.getByRole("cell", { name: "1" }).getAttribute("align")).toBe("right");
  expect(await part.locator("pre .hljs-string").textContent()).toBe('"a < b"');
  expect(await part.getByText("words").isVisible()).toBe(false);
  await part.getByText("More").click();
  expect(await part.locator("details em").isVisible()).toBe(true);
  const links = await part.getByRole("link").evaluateAll((all) => all.map((a) => [a.text, a.href, a.target, a.rel]));
  expect(links).toEqual([
    ["https://example.com/a", "https://example.com/a", "_blank", "noreferrer"],
    ["Image: A chart", "https://example.com/chart.png", "_blank", "noreferrer"],
    ["Image: Build", "https://example.com/ci", "_blank", "noreferrer"],
  ]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  expect(outside).toEqual([]);
  await expectAccessible(page);
});

test("nothing in a text runs, loads, styles, names or submits anything", async () => {
  const { part, draw, outside } = await partsPage();
  await draw(
    [
      "<script>window.ran = true</script>",
      '<img src="/one.png" onerror="window.ran = true" srcset="/two.png 2x"><image src="/three.png">',
      '<picture><source srcset="/four.png"><img src="data:image/png;base64,AAAA" alt="inline"></picture>',
      '<svg onload="window.ran = true"><a href="https://example.com">svg</a></svg><math><mi>x</mi></math>',
      '<style>body { display: none }</style><link rel="stylesheet" href="/five.css"><base href="/six/">',
      '<div id="main" name="cookie" class="toast" style="position: fixed" role="alert" aria-hidden="true" hidden data-lane="done" tabindex="0" popover>dressed</div>',
      '<form action="/api/v1/pause"><input name="a"><button>Allow</button></form><iframe src="/seven"></iframe>',
      '<video poster="/eight.png"></video><table background="/nine.png"><tr><td>cell</td></tr></table>',
      '<a href="javascript:alert(1)">a</a> <a href=" jAva&#10;script:alert(1)">b</a> [c](/cards/K1) [d](//example.com)',
      "[e](mailto:a@example.com) [f](#main) [g](data:text/html,x) <ftp://example.com>",
      '<pre><code class="language-x toast">fenced</code></pre></div></div></section><h2>After</h2>',
    ].join("\n\n"),
  );
  const found = await part.locator(".markdown *").evaluateAll((all) => ({
    tags: [...new Set(all.map((each) => each.localName))].sort(),
    attributes: all.flatMap((each) =>
      [...each.attributes].map(({ name, value }) => `${each.localName} ${name}=${value}`),
    ),
    ran: window.ran,
  }));
  expect(found).toEqual({
    tags: ["code", "div", "p", "pre", "table", "tbody", "td", "tr"].concat("a").sort(),
    attributes: [
      ...["a href=https://example.com", "a target=_blank", "a rel=noreferrer", "a title=https://example.com"],
      ...["table tabindex=0", "div class=heading h2"],
    ],
    ran: undefined,
  });
  expect(await part.innerText()).toContain("<script>window.ran = true</script>");
  expect(outside).toEqual([]);
});

test("a text that would multiply into too much is shown as typed", async () => {
  const { part, draw } = await partsPage();
  const table = `${"|a".repeat(200)}|\n${"|-".repeat(200)}|\n${"x\n".repeat(300)}\n`;
  for (const text of [table.repeat(40), "<b>".repeat(21_000), "a ".repeat(60_000)]) {
    await draw(text);
    expect(await part.locator(".prose").textContent()).toBe(text);
  }
  await draw("*Small* again");
  expect(await part.locator("em").textContent()).toBe("Small");
});

test("a patch is numbered and highlighted, and one that an agent miscounted still has its colours", async () => {
  const { page, part } = await partsPage();
  const draw = (patch) => page.evaluate((given) => window.drawPatch(given), patch);
  await draw('--- a/a.py\n+++ b/a.py\n@@ -7,2 +7,2 @@\n def f():\n-    return 1\n+    return "<b>\u202E"\n');
  await eventually(async () => expect(await part.locator("ins .hljs-string").textContent()).toBe('"<b><U+202E>"'));
  expect(await part.locator(".added .numbers").getAttribute("data-after")).toBe("8");
  expect(await part.getByRole("button").count()).toBe(0);
  await expectAccessible(page);
  for (const patch of ["--- a/a.py\n+++ b/a.py\n@@ -1,9 +1 @@\n-old\n+new\n", "@@\n-old\n+new", "-old\n+new\n"]) {
    await draw(patch);
    expect(await part.locator("del, ins").allTextContents()).toEqual(["old", "new"]);
  }
});
