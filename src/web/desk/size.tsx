import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SizeAnswer } from "../../api/size.js";
import { plural } from "../../core/text/plain.js";
import type { Tile } from "../../core/views/overview.js";
import { Counts } from "../diff/file.js";
import { call } from "../lib/api.js";
import { showsUnpushed } from "./sitting.js";

/** Each may take a fetch from GitHub, so they go one at a time, and leave the other connections free. */
let queue: Promise<unknown> = Promise.resolve();

export function Size({ card }: { card: Tile }): JSX.Element {
  const [total, setTotal] = useState<SizeAnswer["total"]>(null);
  const path = `/api/v1/board/cards/${card.id}/size?unpushed=${showsUnpushed(card)}`;
  useEffect(() => {
    let isWanted = true;
    setTotal(null);
    async function read(): Promise<void> {
      const answer = isWanted && (await call<SizeAnswer>("GET", path));
      if (answer && isWanted) setTotal(answer.total);
    }
    // The row does without, and the change's own page says what is wrong.
    queue = queue.then(read).catch(() => {});
    return () => {
      isWanted = false;
    };
  }, [path, card.head, card.hold?.detail]);
  return (
    <span class="size">
      {total && plural(total.files, "file")} {total && <Counts {...total} />}
    </span>
  );
}
