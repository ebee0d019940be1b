import { expect, test, vi } from "vitest";
import { teamScene } from "./team.js";

test.each([
  ["http://127.0.0.1:9", "[The run's transcript](http://127.0.0.1:9/cards/1#run-3) has the rest."],
  [undefined, "For the rest, ask whoever runs this board for the log of run 3."],
])("with the public address %s, the issue is told a crash's cause and where the rest is", async (publicUrl, rest) => {
  const agent = `node -e 'require("left-pad")'`;
  const { widgets, clock, as } = await teamScene({ agent, behindMs: 60_000, publicUrl });
  widgets.label("writer", widgets.openIssue("writer", { title: "Greet" }).number, "kanbounce");
  await vi.waitFor(
    () => {
      clock.wind(500);
      expect(widgets.comments.at(-1)?.body).toContain(`code 1:\nError: Cannot find module 'left-pad'\n\n${rest}`);
    },
    { timeout: 50_000, interval: 200 },
  );
  if (publicUrl) return;
  const { hold } = (await (await as("reader")).get("/cards/1")).body;
  expect(hold).toMatchObject({ run: null, detail: expect.not.stringContaining("left-pad") });
});
