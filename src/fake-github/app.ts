import { generateKeyPairSync, type KeyObject } from "node:crypto";

export interface App {
  id: number;
  slug: string;
  /** The account that registered it. Null for an enterprise. */
  owner: string | null;
  botLogin: string;
  webhookSecret: string;
  clientId: string;
  clientSecret: string;
  /** Where a person may be sent back to after signing in. */
  callbackUrls: string[];
  permissions: Record<string, string>;
  /** The events it subscribes to. Installation events arrive regardless. */
  events: string[];
  /** In PEM, as GitHub hands it out. */
  readonly privateKey: string;
  readonly publicKey: KeyObject;
}

let keys: { privateKey: KeyObject; publicKey: KeyObject } | undefined;

/** Making an RSA key is slow, so a process makes one, and only if it is asked for. */
function keyPair(): NonNullable<typeof keys> {
  keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
  return keys;
}

export function createApp(): App {
  return {
    id: 730_214,
    slug: "kanbounce",
    owner: "acme",
    botLogin: "kanbounce[bot]",
    webhookSecret: "stand-in-webhook-secret",
    clientId: "Iv23liStandIn",
    clientSecret: "stand-in-client-secret",
    callbackUrls: [],
    permissions: {
      actions: "read",
      checks: "write",
      contents: "write",
      issues: "write",
      merge_queues: "read",
      metadata: "read",
      pull_requests: "write",
      statuses: "read",
    },
    events: [
      "check_run",
      "issue_comment",
      "issues",
      "merge_group",
      "pull_request",
      "pull_request_review",
      "pull_request_review_comment",
      "push",
      "repository",
      "repository_dispatch",
      "status",
    ],
    get privateKey(): string {
      return keyPair().privateKey.export({ type: "pkcs1", format: "pem" }).toString();
    },
    get publicKey(): KeyObject {
      return keyPair().publicKey;
    },
  };
}
