import { type JSX, render } from "preact";
import { PROOF } from "./lib/api.js";
import { useCell } from "./lib/cell.js";
import { connection } from "./lib/live.js";
import { followLinks } from "./lib/router.js";
import { loadSession, session, signIn, signInFault } from "./lib/session.js";
import { Blank, Loading, Refusal } from "./parts/text.js";
import { Shell } from "./shell.js";
import { SignIn } from "./sign-in.js";

/** Repositories come and go, and another tab may sign in or out. */
const SESSION_POLL_MS = 10_000;

function App(): JSX.Element {
  const known = useCell(session);
  const fault = useCell(signInFault);
  if (typeof known !== "string" && known.signed_in && !known.ended) return <Shell />;
  return (
    <main>
      <h1 class="unseen">kanbounce</h1>
      {known === "loading" && <Loading />}
      {known === "unreachable" && (
        <Blank title="The server is not answering">
          <Refusal text={fault} />
          <p>
            Check that <code>kanbounce serve</code> is running. This page keeps trying.
          </p>
        </Blank>
      )}
      {typeof known !== "string" && <SignIn known={known} />}
    </main>
  );
}

followLinks();
render(<App />, document.body.appendChild(document.createElement("div")));
void signIn();
connection.listen((state) => state === "lost" && loadSession());
addEventListener("focus", loadSession);
addEventListener("storage", ({ key }) => key === PROOF && loadSession());
setInterval(() => document.hidden || loadSession(), SESSION_POLL_MS);
