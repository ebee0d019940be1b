/** The small repository that the demo works on. */

export const REPOSITORY = "acme/blog";
export const MAINTAINER = "maintainer";
export const SLUG_FILE = "src/slug.js";
export const SLUG_TEST = "src/slug.test.js";
export const SLUG_TITLE = "Make URL slugs from post titles";
export const SKILL = "house-style";

export const PROJECT_FILES = {
  "README.md": "# blog\n\nTurns Markdown posts into pages.\n",
  "package.json": '{ "name": "blog", "private": true, "type": "module" }\n',
  "src/url.js": 'export function postUrl(post) {\n  return "/posts/" + post.id;\n}\n',
};
