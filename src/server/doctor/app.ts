import { CALLBACK_PATH } from "../../api/sign-in.js";
import type { AppSettings } from "../../config/server.js";
import { isAmong, notServed } from "../../core/rules/repos/owners.js";
import { messageOf } from "../../core/tools/errors.js";
import { type AppFacts, beyond, type InstallationFacts, inspectApp } from "../../github/inspect.js";
import { MANIFEST } from "../../github/manifest.js";
import { type Check, type Finding, fail, ok, orElse, warn } from "./findings.js";

const SETTINGS_PAGE = `the App's settings, under "Permissions & events"`;

function permissionFindings({ permissions }: AppFacts): Finding[] {
  const subject = "App permissions";
  const lacking = beyond(MANIFEST.default_permissions, permissions);
  const spare = beyond(permissions, MANIFEST.default_permissions);
  const findings: Finding[] = [];
  if (lacking) findings.push(fail(subject, `It lacks ${lacking}.`, `Add that in ${SETTINGS_PAGE}.`));
  if (spare) findings.push(warn(subject, `It has more than it needs: ${spare}.`, `Lower that in ${SETTINGS_PAGE}.`));
  return orElse(findings, ok(subject, "They are those of app.yml."));
}

function eventFinding({ events }: AppFacts): Finding {
  const lacking = MANIFEST.default_events.filter((event) => !events.includes(event));
  if (lacking.length === 0) return ok("App events", "It subscribes to those of app.yml.");
  // An App with no public URL has no webhook, and works by polling.
  if (events.length === 0) {
    const detail = "It subscribes to none, so it learns of changes only every reconcile_every.";
    return warn(
      "App events",
      detail,
      `If the server has a public URL, tick ${lacking.join(", ")} in ${SETTINGS_PAGE}.`,
    );
  }
  return fail("App events", `It does not subscribe to ${lacking.join(", ")}.`, `Tick that in ${SETTINGS_PAGE}.`);
}

function ownerFindings({ owner, installations }: AppFacts, listed: string[] | null): Finding[] {
  const accounts = installations.flatMap(({ account }) => account?.login ?? []);
  if (listed === null) {
    if (owner?.login) return [ok("owners", `The board serves ${owner.login}, which owns the App.`)];
    const fix = `List the accounts that it should serve in kanbounce.yml, as in \`owners: [NAME]\`.`;
    return [fail("owners", "GitHub names no account that owns the App, so the board serves nobody.", fix)];
  }
  const fix = "Install it there. If the name is misspelt or was given up, correct it: anyone can take a free name.";
  const absent = listed.filter((account) => !isAmong(accounts, account));
  const others = owner?.login && !isAmong(listed, owner.login) ? `, and not ${owner.login}, which owns the App` : "";
  return [
    ok(
      "owners",
      `kanbounce.yml lists ${listed.join(", ")}${others}. A running board takes a change at \`kanbounce reload\`.`,
    ),
    ...absent.map((account) => warn("owners", `The App is not installed on ${account}.`, fix)),
  ];
}

function installationFinding(installation: InstallationFacts, owners: string[]): Finding {
  const { id, account, permissions, suspended_at } = installation;
  const subject = `installation ${account?.login ?? account?.slug ?? id}`;
  if (account?.login && !isAmong(owners, account.login)) {
    const { detail, remedy } = notServed(account.login, owners);
    return warn(subject, `${detail} Nothing runs, is fetched or is posted for it.`, remedy);
  }
  const page = "on the App's page in that account's settings";
  if (suspended_at) return warn(subject, "It is suspended.", `An owner can unsuspend it ${page}.`);
  const lacking = beyond(MANIFEST.default_permissions, permissions);
  return lacking
    ? fail(subject, `It has not accepted ${lacking}.`, `Once the App asks for that, an owner must accept it ${page}.`)
    : ok(subject, "It has accepted the permissions.");
}

/** GitHub does not tell an App its callback URLs, nor whether a secret is right. */
function signInFinding({ client_id }: AppFacts, { oauth }: AppSettings, publicUrl = "https://YOUR-BOARD"): Finding {
  const subject = "sign-in";
  const callback = publicUrl + CALLBACK_PATH;
  if (!oauth) {
    const fix = `In the App's settings, add the callback URL ${callback} and generate a client secret. Set GITHUB_CLIENT_SECRET to it and GITHUB_CLIENT_ID to ${client_id ?? "the client ID"}, and restart.`;
    return warn(subject, "Only the operator can sign in to the web board.", fix);
  }
  return client_id === undefined || client_id === oauth.clientId
    ? ok(subject, `People can sign in with GitHub, if the App has the callback URL ${callback}.`)
    : fail(subject, "GITHUB_CLIENT_ID is not this App's.", `Set it to ${client_id}.`);
}

function appFindings(facts: AppFacts, listed: string[] | null): Finding[] {
  const owners = listed ?? (facts.owner?.login ? [facts.owner.login] : []);
  const nowhere = warn("installations", "The App is installed nowhere.", `Install it at ${facts.html_url}.`);
  return [
    ok("App", `GitHub accepts the id and key of ${facts.slug}.`),
    ...permissionFindings(facts),
    eventFinding(facts),
    ...ownerFindings(facts, listed),
    ...orElse(
      facts.installations.map((each) => installationFinding(each, owners)),
      nowhere,
    ),
  ];
}

export const checkApp: Check = async ({ settings }) => {
  if (!settings) return [];
  const { app } = settings;
  if (!app) return [ok("App", "No credentials are set, so the board is local.")];
  try {
    const facts = await inspectApp(app);
    if (facts) return [...appFindings(facts, settings.config.owners), signInFinding(facts, app, settings.publicUrl)];
    const fix = "Check APP_ID, that the key is one of that App's current keys, and this machine's clock.";
    return [fail("App", `${app.apiUrl} refuses this key for App ${app.id}.`, fix)];
  } catch (error) {
    const detail = `${app.apiUrl} could not be asked: ${messageOf(error)}`;
    return [fail("App", detail, "Check the network and GHE_HOST, and try again.")];
  }
};
