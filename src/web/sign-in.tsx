import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { SessionAnswer } from "../api/sign-in.js";
import { useCell } from "./lib/cell.js";
import { leaveForGitHub, rememberWanted, signInFault, signOut } from "./lib/session.js";
import { CallButton } from "./parts/call-button.js";
import { Blank, Refusal } from "./parts/text.js";

export function SignIn({ known }: { known: SessionAnswer }): JSX.Element {
  const fault = useCell(signInFault);
  useEffect(rememberWanted, []);
  return (
    <Blank title="Sign in to the board">
      <Refusal text={fault ?? known.ended} />
      {known.github_sign_in && (
        <CallButton class="primary" run={leaveForGitHub}>
          Sign in with GitHub
        </CallButton>
      )}
      {known.signed_in && <CallButton run={signOut}>Sign out</CallButton>}
      <p>The board's operator runs this where the server runs, and opens the link that it prints. A link works once.</p>
      <pre class="command">kanbounce signin</pre>
    </Blank>
  );
}
