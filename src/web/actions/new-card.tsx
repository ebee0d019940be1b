import type { JSX } from "preact";
import type { BoardFacts } from "../../api/sign-in.js";
import { cardName } from "../../core/text.js";
import { post } from "../lib/api.js";
import { notice } from "../lib/live.js";
import { useSession } from "../lib/session.js";
import { closeDialog, Dialog, dialog } from "../parts/dialog.js";
import { type Field, Form, type Values } from "../parts/form.js";
import { askForPull } from "./take-pull.js";

function fieldsFor({ profiles, repos }: BoardFacts): Field[] {
  const authors = profiles.map((name): [string, string] => [name, name]);
  return [
    { name: "title", label: "Title", required: true },
    { name: "body", label: "Task", long: true },
    {
      name: "place",
      label: "Repository",
      half: true,
      suggestions: repos,
      initial: repos.length === 1 ? repos[0] : "",
      hint: "OWNER/NAME, or a path on the server",
    },
    {
      name: "workspace",
      label: "Workspace",
      half: true,
      initial: "worktree",
      choices: [
        ["worktree", "A branch of the repository"],
        ["scratch", "An empty folder"],
      ],
    },
    {
      name: "plan",
      label: "Approach",
      choices: [
        ["", "One change"],
        ["plan", "Plan it first, as several steps"],
      ],
    },
    { name: "author", label: "Author", half: true, choices: [["", "The default"], ...authors] },
    {
      name: "reviewer",
      label: "Reviewer",
      half: true,
      suggestions: profiles,
      hint: "A profile or @login; blank for the default",
    },
    { name: "skills", label: "Skills", half: true, hint: "Names, with commas between" },
    { name: "parents", label: "Waits for", half: true, hint: "Cards, such as K3, K7" },
  ];
}

async function create({
  title,
  body,
  place = "",
  workspace,
  author,
  reviewer,
  skills,
  parents,
  plan,
}: Values): Promise<void> {
  const where = place.trim();
  const card = await post<{ id: number }>("/cards", {
    title,
    body,
    workspace,
    plan: plan === "plan",
    [where.startsWith("/") ? "workspace_path" : "repo"]: where || undefined,
    author: author || undefined,
    reviewer: reviewer?.trim() || undefined,
    skills: skills?.match(/[^\s,]+/g),
    parents: parents?.match(/[^\s,]+/g),
  });
  closeDialog();
  notice.set({ text: `${cardName(card)} was created.` });
}

function NewCard(): JSX.Element {
  const session = useSession();
  return (
    <Dialog title="New card">
      <Form draft="new" fields={fieldsFor(session)} submit="Create" send={create}>
        <button type="button" onClick={closeDialog}>
          Cancel
        </button>
        {session.github !== "none" && (
          <button type="button" class="quiet" onClick={askForPull}>
            Review or adopt a pull request
          </button>
        )}
      </Form>
    </Dialog>
  );
}

export const askForNewCard = (): void => dialog.set(<NewCard />);
