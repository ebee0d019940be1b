import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import type { PictureView } from "../../core/views/cards.js";
import { listsIn } from "../../core/views/narrate.js";
import { queryString, sessionProof } from "../lib/api.js";
import { Markdown } from "../parts/markdown.js";
import { Panel } from "../parts/panel.js";
import { Commit } from "../parts/text.js";

function Picture({ card, picture }: { card: CardPageAnswer; picture: PictureView }): JSX.Element {
  const [isGone, setGone] = useState(false);
  const { run, number, name, commit } = picture;
  const address = `/api/v1/cards/${card.id}/picture${queryString({ run, number, proof: sessionProof() })}`;
  return (
    <figure>
      {isGone ? (
        <p class="empty">This picture is no longer kept.</p>
      ) : (
        <img src={address} alt={name} loading="lazy" onError={() => setGone(true)} />
      )}
      <figcaption class="line">
        <bdi>{name}</bdi>
        {commit && <Commit sha={commit} repoUrl={card.repo_url} />}
        {commit !== card.head && <span class="badge warn">Not of the head</span>}
      </figcaption>
    </figure>
  );
}

export function EvidencePanel({ card }: { card: CardPageAnswer }): JSX.Element | null {
  const { evidence, proof, pictures } = card;
  const lists = evidence ? listsIn(evidence) : [];
  if (lists.length + pictures.length === 0) return null;
  return (
    <Panel title="Evidence" aside={evidence?.commit && <Commit sha={evidence.commit} repoUrl={card.repo_url} />}>
      <div class="evidence">
        <dl class="facts">
          {lists.flatMap(([heading, lines]) => [
            <dt key={heading}>{heading}</dt>,
            <dd key={`${heading} is`}>
              <Markdown text={lines.join(" ")} />
            </dd>,
          ])}
        </dl>
        {proof && (
          <details>
            <summary>How the proof fails without the change</summary>
            <pre>{`$ ${proof.command}\n${proof.output}`}</pre>
          </details>
        )}
        {pictures.map((picture) => (
          <Picture key={`${picture.run} ${picture.number}`} card={card} picture={picture} />
        ))}
      </div>
    </Panel>
  );
}
