/** The plan that is under way on the board that `demo --keep` leaves up. */

import type { Step } from "../../core/model/runs.js";

export const PLAN_TITLE = "Add an RSS feed";
export const PLAN_SUMMARY = "An entry for each post, then the feed that lists them, then the link to it.";

const step = (key: string, title: string, body: string, ...after: string[]): Step => ({ key, title, body, after });

/** The second is stacked on the first, the third runs beside them, and the last waits for two. */
export const PLAN_STEPS: Step[] = [
  step("entry", "Turn a post into a feed entry", "Its title, address and date, as XML."),
  step("feed", "Write feed.xml", "The newest twenty entries.", "entry"),
  step("icon", "Draw a feed icon", "An SVG that follows the text's colour."),
  step("link", "Link to the feed from each page", "In the head, and in the footer with the icon.", "feed", "icon"),
];
