import type { JSX } from "preact";
import { cardName } from "../core/model/card.js";
import { isFinished } from "../core/model/lanes.js";
import type { ScheduleList, ScheduleView } from "../core/views/schedules.js";
import { useReading } from "./lib/reading.js";
import { useTitle } from "./lib/router.js";
import { localTime } from "./lib/words.js";
import { Panel } from "./parts/panel.js";
import { Blank, LaneName, Loading, ReadingFault, Refusal, When } from "./parts/text.js";

function Entry({ schedule }: { schedule: ScheduleView }): JSX.Element {
  const { name, repo, cron, title, next_at: next, problem, last_card: last } = schedule;
  const nextTime = next && localTime(next);
  const isSkipped = last !== null && !isFinished(last);
  return (
    <Panel title={repo ? `${name} in ${repo}` : name}>
      <Refusal text={problem === null ? undefined : `It can make no card. ${problem}`} />
      <dl class="facts">
        <dt>Card's title</dt>
        <dd dir="auto">{title}</dd>
        <dt>Times, in UTC</dt>
        <dd>
          <code>{cron}</code>
        </dd>
        <dt>Next</dt>
        <dd>
          {next ? <time dateTime={next}>{nextTime}</time> : "Never"}
          {next && isSkipped && `, if ${cardName(last)} is finished by then`}
        </dd>
        <dt>Last card</dt>
        <dd class="line">
          {last ? (
            <>
              <a href={`/cards/${last.id}`}>{cardName(last)}</a> <LaneName lane={last.lane} />
              <When at={last.created_at} />
            </>
          ) : (
            "None yet"
          )}
        </dd>
      </dl>
    </Panel>
  );
}

export function SchedulesPage(): JSX.Element {
  const { answer, problem } = useReading<ScheduleList>("/schedules");
  useTitle("Schedules");
  return (
    <div class="page">
      <h1 class="unseen">Schedules</h1>
      <ReadingFault problem={problem} />
      {!answer && !problem && <Loading />}
      {answer?.schedules.length === 0 && (
        <Blank title="No schedules">
          <p>
            A schedule makes a card at set times. Set <code>schedules</code> under <code>defaults</code> in
            kanbounce.yml, or in a repository's own file.
          </p>
        </Blank>
      )}
      {answer?.schedules.map((schedule) => (
        <Entry key={`${schedule.repo} ${schedule.name}`} schedule={schedule} />
      ))}
    </div>
  );
}
