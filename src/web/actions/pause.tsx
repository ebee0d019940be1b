/** Pausing and resuming a repository, or the whole board. */

import type { JSX } from "preact";
import { post } from "../lib/api.js";
import { useCell } from "../lib/cell.js";
import { pauses } from "../lib/live.js";
import { loadSession, useSession } from "../lib/session.js";
import { CallButton } from "../parts/call-button.js";
import { CancelButton, closeDialog, Dialog, dialog } from "../parts/dialog.js";
import { Form, type Values } from "../parts/form.js";

const pause = ({ repo }: Values, idempotency_key: string): Promise<unknown> =>
  post("/pause", { repo: repo || undefined, idempotency_key });

function PauseDialog(): JSX.Element {
  const { login, writable, paths } = useSession();
  const choices = [...(login === null ? [""] : []), ...writable, ...paths].map((repo): [string, string] => [
    repo,
    repo || "The whole board",
  ]);
  const fields = [{ name: "repo", label: "What to pause", choices, initial: choices[0]?.[0] }];
  return (
    <Dialog title="Pause">
      <p>No agent starts there until it is resumed. Live runs finish, and feedback is still recorded.</p>
      <Form draft="pause" fields={fields} submit="Pause" send={pause} onSent={closeDialog}>
        <CancelButton />
      </Form>
    </Dialog>
  );
}

export function askForPause(): void {
  // A card may have named a new local repository since the page last asked.
  void loadSession();
  dialog.set(<PauseDialog />);
}

/** `repo` is OWNER/NAME, the path of a local repository, or null for the whole board. */
function ResumeAll({ repo }: { repo: string | null }): JSX.Element | null {
  const { login, writable } = useSession();
  if (login !== null && !writable.includes(repo ?? "")) return null;
  const label = `Resume ${repo ?? "the board"}`;
  return (
    <CallButton run={(idempotency_key) => post("/resume", { repo, idempotency_key })} label={label}>
      {label}
    </CallButton>
  );
}

export function PauseBanners(): JSX.Element {
  const { board, repos } = useCell(pauses);
  return (
    <div role="status">
      {[...(board ? [null] : []), ...repos].map((repo) => (
        <div key={repo} class="banner buttons">
          {repo ?? "The whole board"} is paused: feedback is recorded, and nothing starts. <ResumeAll repo={repo} />
        </div>
      ))}
    </div>
  );
}
