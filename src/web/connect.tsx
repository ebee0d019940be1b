import type { ComponentChildren, JSX } from "preact";
import { LabelStep } from "./board/first-steps.js";
import { post } from "./lib/api.js";
import { useTitle } from "./lib/router.js";
import { useSession } from "./lib/session.js";
import { type Field, Form, type Values } from "./parts/form.js";
import { Blank, Outside } from "./parts/text.js";

const STEPS: [string, ComponentChildren][] = [
  ["Register", "GitHub creates a private App for this board. Its key goes straight to the server."],
  ["Install", "Choose the repositories that the App may work on."],
  ["Label", <LabelStep key="label" />],
];

const FIELDS: Field[] = [
  { name: "organization", label: "Organization", half: true, hint: "Blank for your own account" },
  { name: "name", label: "App name", half: true, hint: "Blank for a suggestion" },
];

/** GitHub takes a manifest only as a form that the person's own browser posts. */
async function register({ organization, name }: Values): Promise<void> {
  const { action, manifest } = await post<{ action: string; manifest: string }>("/connect", {
    organization: organization?.trim() || undefined,
    name: name?.trim() || undefined,
  });
  const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
  form.append(Object.assign(document.createElement("input"), { name: "manifest", value: manifest }));
  document.body.append(form);
  form.submit();
}

function TeamSignIn(): JSX.Element {
  return (
    <section class="stack team" aria-label="Let your team in">
      <h2>Let your team in</h2>
      <p>So far only you can sign in. To let people sign in with GitHub, open the App's settings there, and:</p>
      <ol>
        <li>
          Add the callback URL <code>{location.origin}/signin/github</code>.
        </li>
        <li>Generate a client secret.</li>
        <li>
          Put it in the server's <code>.env</code> as <code>GITHUB_CLIENT_SECRET</code>, with the App's client ID as{" "}
          <code>GITHUB_CLIENT_ID</code>, and restart the server.
        </li>
      </ol>
    </section>
  );
}

export function ConnectPage(): JSX.Element {
  const { github, install_url, repos, login, github_sign_in } = useSession();
  const reached = github === "none" ? 0 : repos.length === 0 ? 1 : 2;
  const title = github === "none" ? "Connect GitHub" : "GitHub is connected";
  useTitle(title);
  if (login !== null) return <Blank title="This page is for the board's operator." />;
  return (
    <div class="panel narrow">
      <h1>{title}</h1>
      <ol class="steps">
        {STEPS.map(([name, text], index) => (
          <li key={name} class={index < reached ? "passed" : ""} aria-current={index === reached && "step"}>
            <strong>{name}</strong> {text}
          </li>
        ))}
      </ol>
      {github === "none" ? (
        <Form draft="connect" fields={FIELDS} submit="Continue on GitHub" send={register} />
      ) : (
        <div class="buttons">
          <a class="primary" href="/">
            Open the board
          </a>
          {install_url && <Outside href={install_url}>Choose repositories</Outside>}
        </div>
      )}
      {github === "connected" && !github_sign_in && <TeamSignIn />}
    </div>
  );
}
