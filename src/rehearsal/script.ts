/**
 * The agent, as author and as reviewer. Its second review never ends, so the pull request never gets a passing check
 * that a repository's own automation might merge on.
 */
export const SCRIPT = `import { readFileSync, writeFileSync } from "node:fs";

const { intent, feedback } = JSON.parse(readFileSync(process.env.KANBOUNCE_BRIEF, "utf8"));
const path = "kanbounce-rehearsal.md";
const draft = "This is a rehearsal\\n";
const report = (result) => writeFileSync(process.env.KANBOUNCE_RESULT, JSON.stringify(result));

if (intent === "fresh") {
  writeFileSync(path, draft);
  report({ summary: "A rehearsal of kanbounce. Do not merge it.", commit_message: "chore: rehearse kanbounce" });
} else if (intent === "rework") {
  writeFileSync(path, "This is a rehearsal.\\n");
  const replies = feedback.map(({ id }) => ({ feedback: id, outcome: "fixed", body: "Added it." }));
  report({ summary: "Added a full stop.", commit_message: "chore: add a full stop", replies });
} else if (readFileSync(path, "utf8").trim() === draft.trim()) {
  report({ verdict: "request_changes", findings: [{ path, line: 1, body: "It lacks a full stop." }] });
} else {
  setTimeout(() => {}, 120_000);
}
`;
