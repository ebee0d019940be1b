import type { JSX } from "preact";
import { askForNewCard } from "../actions/new-card.js";
import { mayAct, useSession } from "../lib/session.js";
import { Blank, Outside } from "../parts/text.js";

export function LabelStep(): JSX.Element {
  const { name, repo, repo_url } = useSession().label;
  return (
    <>
      Put the label <code>{name}</code> on an issue{repo && " in "}
      {repo && <Outside href={`${repo_url}/issues`}>{repo}</Outside>}, and an agent opens a pull request. Create the
      label if it is not there yet.
    </>
  );
}

export function FirstSteps(): JSX.Element {
  const session = useSession();
  const { github, install_url, repos, label } = session;
  if (!mayAct(session)) {
    return (
      <Blank title="No cards yet">
        <p>
          A card appears when someone with write access puts the label <code>{label.name}</code> on an issue.
        </p>
      </Blank>
    );
  }
  return (
    <Blank title="No cards yet">
      <p>
        {github === "none" && "First connect GitHub. A card on a local repository needs no connection. "}
        {github === "connected" && repos.length === 0 && "First install the App on a repository. "}
        {repos.length === 0 && "Next: "}
        <LabelStep />
      </p>
      <div class="buttons">
        {github === "none" && (
          <a class="primary" href="/connect">
            Connect GitHub
          </a>
        )}
        <button type="button" onClick={askForNewCard}>
          Write a card
        </button>
        {install_url && <Outside href={install_url}>Install on a repository</Outside>}
      </div>
    </Blank>
  );
}
