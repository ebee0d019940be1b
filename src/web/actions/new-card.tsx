import type { JSX } from "preact";
import type { SessionFacts } from "../../api/sign-in.js";
import { cardName } from "../../core/model/card.js";
import { repoNameIn } from "../../core/text/pasted.js";
import { capitalized, oneLine } from "../../core/text/plain.js";
import type { CardView } from "../../core/views/cards.js";
import { cardIdIn, KeySpent, post } from "../lib/api.js";
import { tell } from "../lib/notices.js";
import { useSession } from "../lib/session.js";
import { CancelButton, closeDialog, Dialog, dialog } from "../parts/dialog.js";
import { type Field, Form, type Values } from "../parts/form.js";
import { askForPull } from "./take-pull.js";

function fieldsFor({ profiles, writable, paths, login, github }: SessionFacts): Field[] {
  const places = [...writable, ...paths];
  const kinds = [github === "connected" && "OWNER/NAME", login === null && "an absolute path on the server"];
  const authors = profiles.map((name): [string, string] => [name, name]);
  return [
    { name: "title", label: "Title", required: true },
    { name: "body", label: "Task", long: true },
    {
      name: "place",
      label: "Repository",
      half: true,
      fills: ["repo", "workspace_path"],
      suggestions: places,
      initial: places.length === 1 ? places[0] : "",
      hint: capitalized(kinds.filter(Boolean).join(", or ")),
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

/** Whatever is no repository on GitHub, by its name or its address, is taken for a path. */
function placeIn(typed: string): { repo?: string; workspace_path?: string } {
  const [, repo] = /^(\w[\w-]*\/[\w.-]+?)(?:\.git)?\/?$/.exec(repoNameIn(typed)) ?? [];
  return repo ? { repo } : { workspace_path: typed || undefined };
}

const isSameText = (one: string, other = ""): boolean => oneLine(one) === oneLine(other);

async function create(values: Values, idempotency_key: string): Promise<void> {
  const { title, body, place = "", workspace, author, reviewer, skills, parents, plan } = values;
  const card = await post<CardView>("/cards", {
    ...{ title, body, workspace, idempotency_key },
    ...placeIn(place.trim()),
    plan: plan === "plan",
    author: author || undefined,
    reviewer: reviewer?.trim() || undefined,
    skills: skills?.match(/[^\s,]+/g),
    parents: parents?.match(/[^\s,]+/g)?.map((typed) => cardIdIn(typed, "parents")),
  });
  const name = cardName(card);
  if (!isSameText(card.title, title) || !isSameText(card.body, body))
    throw new KeySpent(
      `Your earlier try made ${name}, with the words that it had then. Edit ${name}, or press Create for a second card.`,
    );
  tell({ text: `${name} was created.` });
}

function NewCard(): JSX.Element {
  const session = useSession();
  return (
    <Dialog title="New card">
      <Form
        draft="new"
        fields={fieldsFor(session)}
        submit="Create"
        send={create}
        about="The new card"
        onSent={closeDialog}
      >
        <CancelButton />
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
