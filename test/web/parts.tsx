/** Draws one part of the page by itself, for markdown.test.ts. */
import { render } from "preact";
import { PatchView } from "../../src/web/diff/patch-view.js";
import { Markdown } from "../../src/web/parts/markdown.js";

const main = document.body.appendChild(document.createElement("main"));
const draw = (part) =>
  render(
    <section class="panel">
      <h1>A card</h1>
      <div id="part">{part}</div>
    </section>,
    main,
  );

window.drawMarkdown = (text) => draw(<Markdown text={text} />);
window.drawPatch = (patch) => draw(<PatchView patch={patch} />);
