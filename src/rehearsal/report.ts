import { createRequire } from "node:module";
import { appSecrets } from "../config/private.js";
import type { AppSettings } from "../config/server.js";
import { Secrets } from "../runner/log/secrets.js";

export interface StepReport {
  name: string;
  status: "ok" | "fail" | "skipped";
  detail: string;
}

export interface Report {
  ok: boolean;
  repo: string;
  versions: string;
  steps: StepReport[];
  /** What the clean-up could not remove, and why. */
  left: string[];
}

const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

/** A JWT, and the login in a proxy's URL. `Secrets` finds GitHub's tokens. */
const CREDENTIALS = /\beyJ[\w-]+\.[\w-]+\.[\w-]+|(?<=:\/\/)[^\s/]+(?=@)/g;

/** Fit to be pasted into a bug report. */
export function reportOn(repo: string, app: AppSettings, steps: StepReport[], left: string[]): Report {
  const secrets = new Secrets(appSecrets(app));
  const clean = (text: string): string => secrets.redact(text).replace(CREDENTIALS, "[redacted]");
  return {
    ok: steps.every(({ status }) => status === "ok"),
    repo,
    versions: `kanbounce ${version}, Node ${process.versions.node}, ${process.platform}`,
    steps: steps.map((step) => ({ ...step, detail: clean(step.detail) })),
    left: left.map(clean),
  };
}
