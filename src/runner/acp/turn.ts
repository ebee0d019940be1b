/** The client's side of the Agent Client Protocol: one session, and one prompt in it. */

import {
  type AgentCapabilities,
  type ClientContext,
  client,
  type InitializeResponse,
  methods,
  type NewSessionRequest,
  PROTOCOL_VERSION,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import type { Failure } from "../../core/model/runs.js";
import type { Profile } from "../../core/model/settings.js";
import type { Clock } from "../../core/tools/clock.js";
import { messageOf } from "../../core/tools/errors.js";
import type { Progress } from "../agent/progress.js";
import type { Dialogue, Launch } from "../process/launch.js";
import type { Environment } from "../tools/environment.js";
import { textAt } from "../tools/json.js";
import { Channel } from "./channel.js";
import { serversFor } from "./servers.js";
import { modelIn, noteCharge, readUpdate, tokensIn, updateIn } from "./updates.js";

/** Long enough for npx to fetch the program first. */
const GREETING_MS = 120_000;
const AUTH_REQUIRED = RequestError.authRequired().code;
const NOT_ACP = "The program does not seem to speak the Agent Client Protocol";
const NEEDS_FLAG = "Its `command` may lack a flag, as in `[gemini, --acp]` or `[opencode, acp]`.";
const NEEDS_KEY = "Name its key's variable in the profile's `env`, and its provider's host in `network`.";
const STOPS: Record<string, string> = {
  max_tokens: "it reached its limit of tokens",
  max_turn_requests: "it reached its limit of requests in one turn",
  refusal: "its model refused to go on",
  cancelled: "it cancelled the turn itself",
};

interface TurnParts {
  profile: Profile;
  checkout: string;
  clock: Clock;
  progress: Progress;
  greetingMs?: number;
  /** With null, the turn only greets the agent. */
  task: {
    /** The session to resume, where the agent can. */
    earlier: string | null;
    prompt(isResumed: boolean): string;
  } | null;
}

const wantsSignIn = (error: unknown): boolean => error instanceof RequestError && error.code === AUTH_REQUIRED;

/** "Internal error" is all that many agents put in the message. */
function reasonOf(error: unknown): string {
  const data = error instanceof RequestError ? error.data : null;
  const detail = typeof data === "string" ? data : (textAt(data, "details") ?? textAt(data, "message"));
  const message = messageOf(error);
  return detail && !message.includes(detail) ? `${message}: ${detail}` : message;
}

export class Turn implements Dialogue {
  canResume = false;
  private step: "greeting" | "opening" | "prompting" | "over" = "greeting";
  private channel: Channel | null = null;
  private agent: ClientContext | null = null;
  private talk: Promise<void> = Promise.resolve();
  private isCancelled = false;
  private isHungUp = false;
  /** Why the program, by its answer or its silence, is no ACP agent. */
  private mismatch: string | null = null;

  constructor(private readonly parts: TurnParts) {}

  get launch(): Launch {
    const { command, args } = this.parts.profile;
    return { command: [...command, ...args], env: {}, input: this, onEvent: (event) => this.receive(event) };
  }

  hold(send: (line: string) => void, env: Environment): Promise<void> {
    this.channel = new Channel(send);
    this.talk = client({ name: "kanbounce" })
      .onRequest(methods.client.session.requestPermission, ({ params }) => this.permit(params))
      .connectWith(this.channel.stream, (agent) => this.converse(agent, env))
      .catch((error: unknown) => this.fail(error));
    return this.talk;
  }

  cancel(): boolean {
    this.isCancelled = true;
    const sessionId = this.parts.progress.conversation;
    if (this.step !== "prompting" || !sessionId) return false;
    this.agent?.notify(methods.agent.session.cancel, { sessionId }).catch(() => {});
    return true;
  }

  /** An agent that loads a session tells its whole history again. */
  isReplay(message: unknown): boolean {
    return this.step === "opening" && updateIn(message) !== undefined;
  }

  private receive(message: unknown): void {
    if (!this.isReplay(message)) readUpdate(this.parts.progress, updateIn(message));
    this.channel?.receive(message);
  }

  /** How the turn ended, given how the agent's process did. */
  async ending(exit: Failure | null): Promise<Failure | null> {
    this.isHungUp = true;
    this.channel?.close();
    await this.talk;
    if (exit && (exit.kind !== "failed" || !this.channel)) return exit;
    if (this.step === "over") return null;
    const how = exit ? ` ${exit.error}` : "";
    if (this.step !== "greeting") return { kind: "failed", error: `The agent left before its turn had ended.${how}` };
    return {
      kind: "failed",
      error: `${NOT_ACP}: ${this.mismatch ?? "it ended without an answer"}. ${NEEDS_FLAG}${how}`,
    };
  }

  private async converse(agent: ClientContext, env: Environment): Promise<void> {
    const { profile, checkout, progress, task } = this.parts;
    this.agent = agent;
    const greeting = await this.greet(agent);
    this.step = "opening";
    if (greeting.protocolVersion !== PROTOCOL_VERSION)
      throw new Error(`It speaks version ${greeting.protocolVersion} of ACP, and the board ${PROTOCOL_VERSION}.`);
    const capabilities = greeting.agentCapabilities ?? {};
    const place = { cwd: checkout, mcpServers: serversFor(profile, env, capabilities) };
    this.canResume = Boolean(capabilities.loadSession || capabilities.sessionCapabilities?.resume);
    if (!task) {
      this.step = "over";
      return;
    }
    const resumed = this.canResume ? task.earlier : null;
    const sessionId = await this.signedIn(agent, greeting, () => this.open(agent, capabilities, place, resumed));
    progress.open(sessionId);
    if (this.isCancelled) return;
    this.step = "prompting";
    const text = task.prompt(resumed !== null);
    const answer = await agent.request(methods.agent.session.prompt, { sessionId, prompt: [{ type: "text", text }] });
    this.step = "over";
    noteCharge(progress, tokensIn(answer));
    const reason = String(textAt(answer, "stopReason"));
    if (reason === "end_turn") progress.answered();
    else progress.failed(`its turn ended early, since ${STOPS[reason] ?? `of "${reason}"`}`);
  }

  private greet(agent: ClientContext): Promise<InitializeResponse> {
    const { clock, greetingMs = GREETING_MS } = this.parts;
    return new Promise((resolve, reject) => {
      const stopWaiting = clock.at(clock.now() + greetingMs, () =>
        reject(new Error(`it gave no answer in ${greetingMs / 1000} s`)),
      );
      // With no file or terminal of the client's on offer, the agent does all its work inside its confinement.
      agent
        .request(methods.agent.initialize, { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} })
        .then((answer) =>
          typeof answer?.protocolVersion === "number" ? resolve(answer) : reject(new Error("it named no version")),
        )
        .catch(reject)
        .finally(stopWaiting);
    });
  }

  private async open(
    agent: ClientContext,
    capabilities: AgentCapabilities,
    place: NewSessionRequest,
    sessionId: string | null,
  ): Promise<string> {
    const { session } = methods.agent;
    const reopen = capabilities.sessionCapabilities?.resume ? session.resume : session.load;
    const answer = await (sessionId === null
      ? agent.request(session.new, place)
      : agent.request(reopen, { ...place, sessionId }));
    noteCharge(this.parts.progress, { model: modelIn(answer) });
    const opened = sessionId ?? textAt(answer, "sessionId");
    if (opened === null) throw new Error("It gave its new session no id.");
    return opened;
  }

  /** Only a way to sign in that reads a key from the environment is tried, since the others need a person. */
  private async signedIn<T>(agent: ClientContext, greeting: InitializeResponse, open: () => Promise<T>): Promise<T> {
    const ways = (greeting.authMethods ?? []).filter(
      (way) => /api.?key/i.test(way.id) && !("type" in way && way.type === "terminal"),
    );
    for (;;) {
      try {
        return await open();
      } catch (error) {
        const way = wantsSignIn(error) && ways.shift();
        if (!way) throw error;
        await agent.request(methods.agent.authenticate, { methodId: way.id }).catch(() => {});
      }
    }
  }

  /** Nobody is there to ask, so confinement is the only limit, as it is for a preset. */
  private permit({ options }: RequestPermissionRequest): RequestPermissionResponse {
    const option = ["allow_once", "allow_always"].flatMap((kind) => options.filter((each) => each.kind === kind))[0];
    if (!option || this.isCancelled) return { outcome: { outcome: "cancelled" } };
    return { outcome: { outcome: "selected", optionId: option.optionId } };
  }

  private fail(error: unknown): void {
    const isAnswer = error instanceof RequestError;
    if (this.isHungUp && !isAnswer) return;
    if (this.step === "greeting") {
      this.mismatch = isAnswer ? `it answered "${reasonOf(error)}"` : messageOf(error);
      return;
    }
    this.step = "over";
    // Some agents give their provider's HTTP status as the code.
    this.parts.progress.failed(
      `${reasonOf(error)}${wantsSignIn(error) ? `. ${NEEDS_KEY}` : ""}`,
      isAnswer ? error.code : null,
    );
  }
}
