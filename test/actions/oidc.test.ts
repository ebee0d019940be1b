import { join } from "node:path";
import Database from "better-sqlite3";
import { decodeJwt, SignJWT, UnsecuredJWT } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { TokenRefused, tokenVerifier } from "../../src/actions/oidc.js";
import { Outage } from "../../src/core/tools/errors.js";
import { openStore } from "../../src/store/sqlite.js";
import { tempFolder } from "../support/board.js";
import { HOUR, ManualClock, MINUTE } from "../support/clock.js";
import { StandInIssuer } from "../support/issuer.js";

const CLAIMS = {
  aud: "https://board.example",
  sub: "any form at all",
  repository: "acme/widgets",
  repository_id: "5000000001",
  actor: "maintainer",
  event_name: "push",
  ref: "refs/heads/main",
  workflow: "CI",
  workflow_ref: "acme/widgets/.github/workflows/ci.yml@refs/heads/main",
  run_id: "7",
  run_attempt: "2",
};

async function scene() {
  const [clock, path] = [new ManualClock(), join(tempFolder(), "board.db")];
  const issuer = new StandInIssuer(() => clock.now());
  await issuer.listen();
  onTestFinished(() => issuer.close());
  function start() {
    const store = openStore(path);
    onTestFinished(() => store.close());
    return tokenVerifier({ issuer: issuer.url, audience: CLAIMS.aud }, { store, clock });
  }
  return { clock, path, issuer, start, verify: start() };
}

test("a good token gives typed claims, and the keys are fetched once", async () => {
  const { issuer, verify } = await scene();
  const tokens = await Promise.all([1, 2, 3].map(() => issuer.sign(CLAIMS)));
  const [claims] = await Promise.all(tokens.map(verify));
  expect(claims).toMatchObject({ repository_id: 5_000_000_001, run_id: 7, run_attempt: 2, actor: "maintainer" });
  expect(claims).not.toHaveProperty("sub");
  expect(issuer.requests).toEqual(["/.well-known/openid-configuration", "/.well-known/jwks"]);
});

test.each([
  [{ aud: "https://github.com/acme" }, "audience is https://github.com/acme"],
  [{ iss: "https://issuer.example" }, "issuer is https://issuer.example"],
  [{ exp: 1 }, "expired"],
  [{ nbf: 4e9 }, "nbf"],
  [{ exp: undefined }, "no usable exp"],
  [{ jti: undefined }, "no usable jti"],
  [{ repository_id: "" }, "no usable repository_id"],
])("a token with %j is refused", async (change, reason) => {
  const { issuer, verify } = await scene();
  const error = await verify(await issuer.sign({ ...CLAIMS, ...change })).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TokenRefused);
  expect(error.message).toContain(reason);
});

test("a token that the issuer did not sign is refused", async () => {
  const { issuer, verify } = await scene();
  const good = await issuer.sign(CLAIMS);
  const claims = decodeJwt(good);
  const edited = Buffer.from(JSON.stringify({ ...claims, actor: "teammate" })).toString("base64url");
  for (const token of [
    good.replace(/\..*\./, `.${edited}.`),
    await new StandInIssuer().sign(claims),
    await new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(new Uint8Array(32)),
    new UnsecuredJWT(claims).encode(),
    "no token",
  ]) {
    await expect(verify(token)).rejects.toEqual(
      new TokenRefused(`The token is not one that ${issuer.url} signed with RS256.`),
    );
  }
  expect((await verify(good)).actor).toBe("maintainer");
});

test("a token works once, in a race and after a restart too, and is forgotten when it has expired", async () => {
  const { issuer, verify, start, clock, path } = await scene();
  const token = await issuer.sign(CLAIMS);
  const race = await Promise.allSettled([verify(token), verify(token)]);
  expect(race.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

  clock.advance(5 * MINUTE + 29_000);
  await verify(await issuer.sign(CLAIMS));
  await expect(start()(token)).rejects.toThrow("used already");

  clock.advance(HOUR);
  await verify(await issuer.sign(CLAIMS));
  await expect(verify(token)).rejects.toThrow("expired");
  const db = new Database(path, { readonly: true });
  expect(db.prepare("SELECT count(*) FROM spent_tokens").pluck().get()).toBe(1);
  db.close();
});

test("an issuer that is down is an outage, which spends no token", async () => {
  const { issuer, verify, start } = await scene();
  const token = await issuer.sign(CLAIMS);
  issuer.down = true;
  await expect(verify(token)).rejects.toBeInstanceOf(Outage);
  issuer.down = false;
  expect((await verify(token)).run_id).toBe(7);
  await issuer.close();
  await expect(start()(token)).rejects.toBeInstanceOf(Outage);
});
