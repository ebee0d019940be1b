import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { revealName } from "../../core/text/invisible.js";
import { Lines } from "./lines.js";
import { filesOf } from "./rows.js";

/** A unified diff, to read. A file's name chooses its language. */
export function PatchView({ patch }: { patch: string }): JSX.Element {
  const files = useMemo(() => filesOf(patch), [patch]);
  return (
    <div class="patch">
      {files.map(({ path, hunks }, index) => (
        <div key={index} class="diff-file">
          {path && (
            <div class="file-top">
              <code>{revealName(path)}</code>
            </div>
          )}
          <Lines path={path} hunks={hunks} />
        </div>
      ))}
    </div>
  );
}
