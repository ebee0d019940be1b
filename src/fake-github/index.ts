import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Access, type TokenLag } from "./access.js";
import { apiPath, createApi } from "./api/index.js";
import { type App, createApp } from "./app.js";
import { Directory } from "./directory.js";
import { fetchFrom } from "./fetch.js";
import type { Files, GitBackend } from "./git/backend.js";
import { BareGit } from "./git/bare.js";
import type { Installation, Json, Role } from "./model.js";
import { installationJson, repositoryStub, userJson } from "./payloads.js";
import { found, invalid } from "./refusal.js";
import { StandInRepository } from "./repository/index.js";
import { Site } from "./site.js";
import { UserTokens } from "./user-tokens.js";
import { post, type Transport, Webhooks } from "./webhooks.js";

export type { StandInRepository };

/** Give either `dir`, a fresh place for real bare repositories, or another `git`. */
type StandInOptions = ({ dir: string } | { git: GitBackend }) & {
  now?: () => number;
  /** The API's address as answers show it, until `listen` replaces it. */
  baseUrl?: string;
  tokenLag?: TokenLag;
};

interface RepositoryOptions {
  roles?: Record<string, Role>;
  files?: Files;
  defaultBranch?: string;
  protectedBranches?: string[];
  /** False leaves the App off it until `addToInstallation`. */
  installed?: boolean;
}

interface SeenRequest {
  method: string;
  /** Without `/api/v3` or the query. */
  path: string;
  query: string;
}

interface Fault {
  status: number;
  headers?: Record<string, string>;
  message?: string;
  /** The request takes effect, and only its answer is lost. */
  after?: boolean;
}

/** A GitHub in memory, with one App, for the demo and the tests. */
export class FakeGitHub {
  readonly app: App = createApp();
  readonly webhooks = new Webhooks(this.app, (delivery) => this.transport(delivery));
  readonly requests: (SeenRequest & { status: number })[] = [];
  webhookUrl: string | undefined;
  transport: Transport = (delivery) => this.webhookUrl && post(this.webhookUrl, delivery);
  fault: ((request: SeenRequest) => Fault | undefined) | undefined;
  /** Calls an hour for each installation. */
  rateLimit = 5000;
  /** While it is set, GraphQL's own limit is reached, which is told inside a 200 by an error of this type. */
  graphqlLimit: "RATE_LIMIT" | "RATE_LIMITED" | null = null;

  readonly userTokens: UserTokens;
  private readonly directory = new Directory();
  private readonly site: Site;
  private readonly access: Access;
  private readonly api: ReturnType<typeof createApi>;
  private server: Server | undefined;

  constructor(options: StandInOptions) {
    const { now = Date.now, baseUrl = "https://github.invalid/api/v3" } = options;
    this.site = new Site(
      this.app,
      "git" in options ? options.git : new BareGit(options.dir),
      this.webhooks,
      now,
      baseUrl,
    );
    this.access = new Access(this.site);
    if (options.tokenLag) this.access.tokenLag = options.tokenLag;
    this.userTokens = new UserTokens(this.site);
    const { site, access, directory, userTokens } = this;
    const install = (repo: StandInRepository): void => this.addToInstallation(repo.owner, repo);
    this.api = createApi({ site, access, directory, userTokens, install, rateLimit: () => this.rateLimit });
  }

  get url(): string {
    return this.site.url;
  }

  get apiUrl(): string {
    return this.site.apiUrl;
  }

  /** Answers in this process, with no socket. Fit to be Octokit's `request.fetch`. */
  readonly fetch = (input: Request | string | URL, init?: RequestInit): Promise<Response> =>
    fetchFrom((request) => this.answer(request), input, init);

  /** Serves the API and git on loopback, laid out as GitHub Enterprise is. Returns the site's URL. */
  async listen(port = 0): Promise<string> {
    this.server = createServer(getRequestListener((request) => this.answer(request), { overrideGlobalObjects: false }));
    await once(this.server.listen(port, "127.0.0.1"), "listening");
    this.site.apiUrl = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/api/v3`;
    return this.url;
  }

  async close(): Promise<void> {
    if (!this.server?.listening) return;
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }

  delivered(): Promise<void> {
    return this.webhooks.delivered();
  }

  /** Sets the scene, so it sends no webhook. The repositories of one owner share an installation. */
  createRepository(fullName: string, options: RepositoryOptions = {}): StandInRepository {
    const {
      roles = {},
      files = { "README.md": `# ${fullName}\n` },
      defaultBranch = "main",
      installed = true,
    } = options;
    const [owner, name] = fullName.split("/");
    if (!owner || !name) invalid(`A repository is named OWNER/NAME, not ${fullName}`);
    if (this.directory.find(fullName)?.name.toLowerCase() === name.toLowerCase()) invalid(`${fullName} already exists`);
    const repo = new StandInRepository(this.site, owner, name, defaultBranch);
    for (const [login, role] of Object.entries(roles)) repo.roles.set(login, role);
    for (const branch of options.protectedBranches ?? []) repo.protectedBranches.add(branch);
    this.site.git.create(repo.id, defaultBranch);
    repo.push(owner, defaultBranch, files, { message: "Initial commit" });
    if (installed) repo.installation = this.installationOn(owner) ?? this.install(owner);
    this.directory.repositories.set(repo.id, repo);
    return repo;
  }

  repository(fullName: string): StandInRepository | undefined {
    return this.directory.find(fullName);
  }

  /** Installs the App on the repository's owner first, if need be. */
  addToInstallation(by: string, repo: StandInRepository): void {
    const existing = this.installationOn(repo.owner);
    repo.installation = existing ?? this.install(repo.owner);
    if (!existing) this.announce(by, repo.installation, "created");
    else this.announceRepositories(by, existing, "added", repo);
  }

  removeFromInstallation(by: string, repo: StandInRepository): void {
    this.announceRepositories(by, found(repo.installation), "removed", repo);
    repo.installation = null;
  }

  /** Only the new owner's installation is told, if there is one. */
  transfer(by: string, repo: StandInRepository, owner: string): void {
    repo.installation = this.installationOn(owner) ?? null;
    repo.moveTo(owner);
    repo.announceTransfer(by);
  }

  /** GitHub sends no webhook that the App subscribes to. */
  renameAccount(from: string, to: string): void {
    const installation = this.installationOn(from);
    if (installation) installation.account = to;
    if (this.app.owner === from) this.app.owner = to;
    for (const repo of this.directory.repositories.values()) if (repo.owner === from) repo.moveTo(to);
  }

  suspendInstallation(by: string, owner: string): void {
    const installation = found(this.installationOn(owner));
    installation.suspendedAt = this.site.time();
    this.announce(by, installation, "suspend");
  }

  unsuspendInstallation(by: string, owner: string): void {
    const installation = found(this.installationOn(owner));
    installation.suspendedAt = null;
    this.announce(by, installation, "unsuspend");
  }

  /** An installation token, without the exchange of a JWT. */
  token(owner: string): string {
    return this.access.mint(found(this.installationOn(owner)), null).token;
  }

  /** For the tokens that are minted from now on. */
  lagTokens(lag: TokenLag): void {
    this.access.tokenLag = lag;
  }

  revokeTokens(): void {
    this.access.revoke(() => true);
  }

  private async answer(request: Request): Promise<Response> {
    const seen = { method: request.method, path: apiPath(request), query: new URL(request.url).search };
    const fault = this.fault?.(seen);
    if (fault?.after) await this.api.fetch(request);
    const limit = seen.path === "/graphql" && this.graphqlLimit;
    const response = fault
      ? Response.json({ message: fault.message ?? "Server Error" }, { status: fault.status, headers: fault.headers })
      : limit
        ? Response.json({ errors: [{ type: limit, message: "API rate limit already exceeded." }] })
        : await this.api.fetch(request);
    response.headers.set("date", new Date(this.site.now()).toUTCString());
    this.requests.push({ ...seen, status: response.status });
    return response;
  }

  private installationOn(owner: string): Installation | undefined {
    return [...this.directory.installations.values()].find(({ account }) => account === owner);
  }

  private install(account: string): Installation {
    const installation = { id: this.site.nextId(), account, suspendedAt: null };
    this.directory.installations.set(installation.id, installation);
    return installation;
  }

  private announce(by: string, installation: Installation, action: string): void {
    const repositories = this.directory.repositoriesOf(installation).map(repositoryStub);
    this.emit(by, "installation", installation, { action, repositories });
  }

  private announceRepositories(by: string, installation: Installation, action: string, repo: StandInRepository): void {
    const change = {
      repositories_added: [],
      repositories_removed: [],
      [`repositories_${action}`]: [repositoryStub(repo)],
    };
    this.emit(by, "installation_repositories", installation, { action, ...change });
  }

  private emit(by: string, event: string, installation: Installation, payload: Json): void {
    const sender = userJson(this.site, by);
    this.webhooks.emit(event, { ...payload, installation: installationJson(this.site, installation), sender });
  }
}
