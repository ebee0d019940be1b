import { Hono } from "hono";
import { ACTIONS_PATH, actionsRoutes } from "../actions/app.js";
import { type TokenVerifier, tokenVerifier } from "../actions/oidc.js";
import { RUNS_PATH, runRoutes } from "../actions/runs.js";
import { problem, problemFor } from "../api/problems.js";
import { appSecrets } from "../config/private.js";
import type { AppSettings, ServerSettings } from "../config/server.js";
import type { Context } from "../core/ports/context.js";
import type { People } from "../core/ports/people.js";
import { refusal } from "../core/tools/errors.js";
import type { Log } from "../core/tools/log.js";
import { RemoteRuns } from "../dispatch/remote-runs.js";
import { createGitHubApp, type GitHubApp } from "../github/app.js";
import { githubPeople } from "../github/people.js";
import type { LocalRunner } from "../runner/local/local.js";
import { JobFiles } from "../runner/remote/job-files.js";
import type { Machine } from "../runner/stage/surroundings.js";

interface LinkParts {
  settings: ServerSettings;
  context: Context;
  runner: LocalRunner;
  machine: Machine & { secrets: string[] };
  log: Log;
}

/** The parts of the server that need App credentials, which it has from the start or gets while it runs. */
export class GitHubLink {
  app: AppSettings | null = null;
  github: GitHubApp | null = null;
  remote: RemoteRuns | null = null;
  /** Null until the App has a client secret. */
  people: People | null = null;
  /** What Actions jobs call. */
  jobRoutes: Hono;
  #stopped = false;

  constructor(private readonly parts: LinkParts) {
    this.jobRoutes = this.#newRoutes().route(ACTIONS_PATH, actionsRoutes(null));
  }

  get takesJobs(): boolean {
    return this.remote !== null && Boolean(this.parts.settings.oidc);
  }

  /** Builds the parts, and starts none. */
  async attach(app: AppSettings): Promise<void> {
    const { settings, context, runner, machine, log } = this.parts;
    const { oidc, home } = settings;
    machine.secrets.push(...appSecrets(app));
    const github = await createGitHubApp({
      settings: app,
      context,
      pusher: runner,
      log,
      publicUrl: settings.publicUrl,
    });
    const jobFiles = new JobFiles(home, machine, runner.workspaces);
    const remote = new RemoteRuns(context, { jobFiles, log, githubBranch: github.branchOf });
    Object.assign(this, { app, github, remote, people: app.oauth ? githubPeople(app.apiUrl, app.oauth) : null });
    if (!oidc) return;
    const verifyToken = tokenVerifier(oidc, context);
    const verify: TokenVerifier = async (token) => {
      const job = await verifyToken(token);
      await github.admitJob(job);
      return job;
    };
    this.jobRoutes = this.#newRoutes()
      .route(RUNS_PATH, runRoutes(verify, remote))
      .route(ACTIONS_PATH, actionsRoutes({ verify, steer: github.steer }));
  }

  /** For a server that is already running. */
  async connect(app: AppSettings): Promise<void> {
    const { store, clock } = this.parts.context;
    await this.attach(app);
    if (this.#stopped) return;
    await this.remote?.start();
    this.github?.start();
    store.transaction(() => store.notes.wakeHeld(clock.now()));
  }

  required(): GitHubApp {
    if (this.github) return this.github;
    throw refusal("This board is not connected to GitHub, so it cannot work on a GitHub repository.", "repo");
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.github?.stop();
  }

  #newRoutes(): Hono {
    return new Hono()
      .notFound(() => problem(404, "There is no such call for Actions jobs."))
      .onError((error) => problemFor(error, (err) => this.parts.log.error({ err }, "request failed")));
  }
}
