/** An agent gets a copy of the operator's login. A refresh may void the old tokens, so new ones are carried back. */

import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { clearInHome, readInHome, writeInHome } from "../agent/home.js";
import type { Stage } from "../process/launch.js";
import { readText, remove } from "../tools/files.js";
import { isTable } from "../tools/formats.js";
import { entriesOf, parseOrNull, valueAt } from "../tools/json.js";
import { findLogin, secretsInJson } from "./credentials.js";
import type { Access } from "./preset.js";

const REFRESHED_FIELD = /^(access|refresh|id)(_?token)?$|^expir|^last_refresh$/i;
const TOKEN = /^[\w.~+/=:|-]{1,16384}$/;

const digest = (text: string): string => hash("sha256", text);
const copyPath = ({ login }: Access): string => join(login.folder, login.file);
/** Holds a digest of the operator's file as it was when lent. */
const receiptPath = (stage: Stage, access: Access): string => join(stage.notes, `login-${digest(copyPath(access))}`);

/** Takes only tokens and their dates, into fields that exist: some login files can also name commands to run. */
function withFreshTokens(original: unknown, copy: unknown, field = ""): unknown {
  if (isTable(original)) {
    const fields = entriesOf(original).map(([key, value]) => [key, withFreshTokens(value, valueAt(copy, key), key)]);
    return Object.fromEntries(fields);
  }
  const isPlain = Number.isFinite(copy) || (typeof copy === "string" && TOKEN.test(copy));
  return REFRESHED_FIELD.test(field) && isPlain && typeof copy === typeof original ? copy : original;
}

/** Updates the operator's login synchronously, so that two runs that end together cannot interleave. */
function updateOriginal(path: string, receipt: string, copy: unknown): void {
  const source = readFileSync(path, "utf8");
  // The operator or another run has renewed the login since it was lent.
  if (digest(source) !== receipt) return;
  const original = parseOrNull(source);
  const updated = withFreshTokens(original, copy);
  if (!isDeepStrictEqual(updated, original)) writeFileSync(path, JSON.stringify(updated, null, 2));
}

export async function lendLogin(stage: Stage, access: Access): Promise<void> {
  const path = findLogin(access, stage.serverEnv);
  if (!path) return;
  const source = readFileSync(path, "utf8");
  const whole = parseOrNull(source);
  if (!whole) throw new Error(`The login file ${path} is not JSON. Sign in again with \`${access.login.command}\`.`);
  const { entry } = access.login;
  const lent = entry ? { [entry]: valueAt(whole, entry) } : whole;
  for (const secret of secretsInJson(lent)) stage.addSecret(secret);
  await writeInHome(stage.home, copyPath(access), JSON.stringify(lent));
  await writeFile(receiptPath(stage, access), digest(source));
}

/** Takes fresh tokens back if a copy of the login is out, as one still is after a server was killed. */
export async function takeBackLogin(stage: Stage, access: Access): Promise<void> {
  const receipt = await readText(receiptPath(stage, access));
  if (receipt === null) return;
  const copy = parseOrNull((await readInHome(stage.home, copyPath(access))) ?? "");
  for (const secret of secretsInJson(copy)) stage.addSecret(secret);
  const path = findLogin(access, stage.serverEnv);
  if (path) updateOriginal(path, receipt, copy);
  await clearInHome(stage.home, copyPath(access));
  await remove(receiptPath(stage, access));
}
