/** Other people's Markdown as safe nodes. The page loads this, with its two libraries, when it first needs it. */
import DOMPurify from "dompurify";
import { highlight } from "../diff/highlight.js";
import { htmlOf, TAGS } from "./html.js";

const MOST = { characters: 100_000, html: 500_000, tags: 20_000 };
const TASK = /^\[([ xX])\]\s/;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The fragment belongs to a document that loads nothing, so an image is gone before it could be fetched. */
function replaceImage(image: HTMLImageElement): void {
  const words = `Image: ${image.alt.trim() || image.getAttribute("src") || "no address"}`;
  const href = image.closest("a") ? null : image.getAttribute("src");
  image.replaceWith(href ? element("a", { href }, words) : words);
}

/** A bare address ends at a quotation mark, and before a last colon, as it does in plain text. */
function trimAddress(link: HTMLAnchorElement): void {
  const text = link.textContent ?? "";
  const end = text.search(/"|:$/);
  if (end < 0 || link.getAttribute("href") !== text.replaceAll('"', "%22")) return;
  link.textContent = text.slice(0, end);
  link.setAttribute("href", link.textContent);
  link.after(text.slice(end));
}

function settleLink(link: HTMLAnchorElement): void {
  trimAddress(link);
  const href = link.getAttribute("href") ?? "";
  if (!/^https?:\/\//i.test(href) || !link.textContent?.trim()) link.replaceWith(...link.childNodes);
  else Object.assign(link, { target: "_blank", rel: "noreferrer", title: href });
}

/** A demoted heading still looks like one, and stays out of the page's outline. */
function demote(heading: Element): void {
  heading.replaceWith(element("div", { className: `heading ${heading.localName}` }, ...heading.childNodes));
}

function markTask(item: Element): void {
  const first = item.firstElementChild;
  const isLoose = first?.localName === "p" && !first.previousSibling?.textContent?.trim();
  const text = (isLoose ? first : item).firstChild;
  const mark = text instanceof Text ? TASK.exec(text.data) : null;
  if (!text || !mark) return;
  const checked = mark[1] !== " ";
  const box = element("input", { type: "checkbox", disabled: true, checked, ariaLabel: checked ? "Done" : "To do" });
  text.replaceWith(box, mark.input.slice(mark[0].length));
  item.className = "task";
}

async function colour(code: Element, language: string): Promise<void> {
  const lines = await highlight(language, (code.textContent ?? "").split("\n"));
  const spans = lines?.map((tokens, index) =>
    element("span", {}, index ? "\n" : "", ...tokens.map(([className, text]) => element("span", { className }, text))),
  );
  if (spans) code.replaceChildren(...spans);
}

/** Null for a text that is too large to draw quickly. */
export function render(text: string): DocumentFragment | null {
  const html = text.length > MOST.characters ? null : htmlOf(text);
  if (html === null || html.length > MOST.html || html.split("<").length > MOST.tags) return null;
  const fragment = DOMPurify.sanitize(html, {
    ALLOWED_TAGS: TAGS,
    ALLOWED_ATTR: ["href", "src", "alt", "align", "start", "open", "class"],
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  if (!fragment) return null;
  // A class is let through only to say a fence's language.
  for (const each of fragment.querySelectorAll("[class]")) {
    const language = each.matches("pre > code:not(:has(*))") && /^language-(\S+)$/.exec(each.className)?.[1];
    each.removeAttribute("class");
    if (language) void colour(each, language);
  }
  fragment.querySelectorAll("img").forEach(replaceImage);
  fragment.querySelectorAll("a").forEach(settleLink);
  fragment.querySelectorAll("h1, h2, h3, h4, h5, h6").forEach(demote);
  fragment.querySelectorAll("li").forEach(markTask);
  // A wide one scrolls, which the keyboard must be able to do.
  for (const table of fragment.querySelectorAll("table")) table.tabIndex = 0;
  return fragment;
}
