/** The tasks on the board that `demo --keep` leaves up, and what its scripted agents make of each. */

/** Something that is said of the code, and the change that answers it. */
interface Edit {
  says: string;
  from: string;
  to: string;
  summary: string;
}

export interface Chore {
  title: string;
  file: string;
  /** The body of the file's one function. */
  draft: string;
  /** The reviewer's, one a round. */
  findings?: Edit[];
  /** The maintainer's, once the review has passed. */
  wish?: Edit;
  /** What the author asks before it writes anything. */
  question?: string;
  onDocsSite?: true;
  fate: "merged" | "left" | "closed" | "dragged back";
}

const edit = (says: string, from: string, to: string, summary: string): Edit => ({ says, from, to, summary });

/** The chores that start on each day, oldest day first. */
export const DAYS: Chore[][] = [
  [
    {
      title: "Show a reading time on each post",
      file: "src/reading-time.js",
      draft: 'Math.floor(post.text.split(" ").length / 200)',
      findings: [edit("A short post reads in 0 minutes.", "Math.floor", "Math.ceil", "Round the minutes up")],
      fate: "merged",
    },
    {
      title: "Keep drafts out of the index",
      file: "src/published.js",
      draft: "!post.draft",
      wish: edit(
        "Posts dated in the future too, please.",
        "!post.draft",
        "!post.draft && post.date <= Date.now()",
        "Hide future posts",
      ),
      fate: "merged",
    },
  ],
  [
    {
      title: "Cut excerpts at a word's end",
      file: "src/excerpt.js",
      draft: "post.text.slice(0, 160)",
      findings: [
        edit("This cuts the last word in half.", "160)", '160).replace(/ \\S*$/, "")', "Drop a half word"),
        edit("A leading blank line ends up in the excerpt.", "post.text", "post.text.trim()", "Trim the text first"),
      ],
      fate: "merged",
    },
    {
      title: "Link each page to its source",
      file: "src/source-link.js",
      draft: '"/edit/" + post.path',
      onDocsSite: true,
      fate: "merged",
    },
  ],
  [
    {
      title: "List a post's tags in order",
      file: "src/tags.js",
      draft: "post.tags.sort()",
      findings: [edit("sort() reorders the post's own array.", ".sort()", ".toSorted()", "Sort a copy")],
      wish: edit("Some posts have no tags at all.", "post.tags", "(post.tags ?? [])", "Allow a post with no tags"),
      fate: "left",
    },
    {
      title: "Count page views with a pixel",
      file: "src/pixel.js",
      draft: '"/pixel.gif?post=" + post.id',
      fate: "closed",
    },
  ],
  [
    {
      title: "Write dates the reader's way",
      file: "src/date.js",
      draft: "new Date(post.date).toDateString()",
      findings: [
        edit("toDateString() is always English.", "toDateString", "toLocaleDateString", "Use the reader's locale"),
      ],
      fate: "left",
    },
    {
      title: "Give headings anchors",
      file: "src/anchors.js",
      draft: 'post.headings.map((h) => "#" + h.id)',
      onDocsSite: true,
      fate: "dragged back",
    },
    {
      title: "Redirect the old numeric URLs",
      file: "src/redirect.js",
      draft: '({ from: "/posts/" + post.id, to: "/posts/" + post.slug })',
      question: "Should the redirects be permanent (301) or temporary (302)?",
      fate: "left",
    },
  ],
];
