import type { JSX } from "preact";
import type { SessionFacts } from "../../api/sign-in.js";
import { cardName } from "../../core/model/card.js";
import { repoNameIn } from "../../core/text/pasted.js";
import { post } from "../lib/api.js";
import { tell } from "../lib/notices.js";
import { useSession } from "../lib/session.js";
import { CancelButton, closeDialog, Dialog, dialog } from "../parts/dialog.js";
import { type Field, Form, type Values } from "../parts/form.js";

function fieldsFor({ writable: repos }: SessionFacts): Field[] {
  return [
    { name: "pr", label: "Pull request", half: true, required: true, hint: "Its number or its URL" },
    {
      name: "repo",
      label: "Repository",
      half: true,
      suggestions: repos,
      initial: repos.length === 1 ? repos[0] : "",
      hint: "OWNER/NAME; a URL needs none",
    },
    {
      name: "job",
      label: "Job",
      initial: "reviews",
      choices: [
        ["reviews", "Review only: comment, and push nothing"],
        ["adoptions", "Adopt: review it, and push fixes to its branch"],
      ],
    },
  ];
}

async function take({ pr, repo, job }: Values, idempotency_key: string): Promise<void> {
  const card = await post<{ id: number }>(`/${job}`, {
    pr,
    idempotency_key,
    repo: repoNameIn(repo ?? "").trim() || undefined,
  });
  tell({ text: `${cardName(card)} ${job === "reviews" ? "will review" : "has adopted"} the pull request.` });
}

function TakePull(): JSX.Element {
  return (
    <Dialog title="Review or adopt a pull request">
      <Form
        draft="pull"
        fields={fieldsFor(useSession())}
        submit="Start"
        send={take}
        about="The review or adoption"
        onSent={closeDialog}
      >
        <CancelButton />
      </Form>
    </Dialog>
  );
}

export const askForPull = (): void => dialog.set(<TakePull />);
