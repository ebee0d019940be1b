/** Signs a GitHub Actions job in by its OIDC token. */

import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { z } from "zod";
import type { Context } from "../core/ports/context.js";
import { clip } from "../core/text/plain.js";
import { messageOf, Outage } from "../core/tools/errors.js";

const CLOCK_TOLERANCE_S = 30;
const ISSUER_TIME_LIMIT_MS = 10_000;

interface OidcSettings {
  issuer: string;
  audience: string;
}

export class TokenRefused extends Error {}

const id = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

/** `sub` is left out: each organisation may give it a form of its own. */
const claimsSchema = z.object({
  jti: z.string().min(1),
  exp: z.number(),
  repository: z.string(),
  repository_id: id,
  actor: z.string().min(1),
  event_name: z.string(),
  ref: z.string(),
  workflow: z.string(),
  workflow_ref: z.string(),
  run_id: id,
  run_attempt: id,
});

export type JobClaims = z.output<typeof claimsSchema>;

/** Spends the token. Rejects with `TokenRefused`, or with `Outage` if the issuer's keys cannot be read. */
export type TokenVerifier = (token: string) => Promise<JobClaims>;

async function discoverKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const signal = AbortSignal.timeout(ISSUER_TIME_LIMIT_MS);
  const response = await fetch(`${issuer}/.well-known/openid-configuration`, { signal, redirect: "error" });
  if (!response.ok) throw new Error(`its discovery document answered ${response.status}`);
  const document = z.object({ jwks_uri: z.url() }).safeParse(await response.json());
  if (!document.success) throw new Error("its discovery document has no jwks_uri");
  return createRemoteJWKSet(new URL(document.data.jwks_uri), { timeoutDuration: ISSUER_TIME_LIMIT_MS });
}

function keysOf(issuer: string): JWTVerifyGetKey {
  let discovery: Promise<JWTVerifyGetKey> | undefined;
  return async (header, token) => {
    try {
      discovery ??= discoverKeys(issuer);
      return await (await discovery)(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      discovery = undefined;
      throw new Outage(`The keys of ${issuer} cannot be read just now: ${messageOf(error)}.`);
    }
  };
}

function explain(error: errors.JOSEError, { issuer, audience }: OidcSettings): string {
  if (error instanceof errors.JWTExpired) return "The token has expired.";
  if (!(error instanceof errors.JWTClaimValidationFailed))
    return `The token is not one that ${issuer} signed with RS256.`;
  const found = clip(String(error.payload[error.claim]), 200);
  if (error.claim === "aud") return `The token's audience is ${found}, and this board's KANBOUNCE_URL is ${audience}.`;
  if (error.claim === "iss")
    return `The token's issuer is ${found}, and this board's KANBOUNCE_OIDC_ISSUER is ${issuer}.`;
  return `The token is not valid: ${error.message}.`;
}

export function tokenVerifier(settings: OidcSettings, context: Pick<Context, "store" | "clock">): TokenVerifier {
  const keys = keysOf(settings.issuer);
  const spent = context.store.spentTokens;

  async function signedPayload(token: string): Promise<JWTPayload> {
    const checks = { algorithms: ["RS256"], clockTolerance: CLOCK_TOLERANCE_S };
    try {
      return (await jwtVerify(token, keys, { ...settings, ...checks, currentDate: new Date(context.clock.now()) }))
        .payload;
    } catch (error) {
      throw error instanceof errors.JOSEError ? new TokenRefused(explain(error, settings)) : error;
    }
  }

  return async (token) => {
    const { data: claims, error } = claimsSchema.safeParse(await signedPayload(token));
    if (error) throw new TokenRefused(`The token has no usable ${error.issues[0]?.path.join(".")} claim.`);
    const until = (claims.exp + CLOCK_TOLERANCE_S) * 1000;
    context.store.transaction(() => {
      // While the keys were fetched the token may have expired, and the record of its use with it.
      if (until <= context.clock.now()) throw new TokenRefused("The token has expired.");
      if (spent.get(claims.jti)) throw new TokenRefused("The token has been used already. Each call needs a new one.");
      spent.expire(context.clock.now());
      spent.put({ id: claims.jti, until });
    });
    return claims;
  };
}
