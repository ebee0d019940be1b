import { z } from "zod";
import { isAmong } from "../core/rules/repos/owners.js";
import { isNot, show, text } from "./values.js";

/** `@acme` and `acme/*` can mean only the account. */
const loginIn = (written: string): string => written.replace(/^@|\/\*$/g, "");

function objectionTo(written: string): string | null {
  const login = loginIn(written);
  if (/^[\w-]+$/.test(login)) return null;
  const owner = /^([\w-]+)\/[\w.-]+$/.exec(login)?.[1];
  if (owner) return `is a repository; write ${owner} to serve all of that account's that have the App`;
  return /[\s,]/.test(login)
    ? "is not one account; write several as a list, such as [acme, acme-labs]"
    : "is not the login of an account on GitHub, such as acme";
}

const account = text
  .superRefine((written, context) => {
    const objection = objectionTo(written);
    if (objection) context.addIssue(`${show(written)} ${objection}`);
  })
  .transform(loginIn);

const accounts = z
  .array(account)
  .min(1, "is empty; list an account, or leave the key out to serve the one that owns the App")
  .transform((all) => all.filter((login, at) => !isAmong(all.slice(0, at), login)));

export const owners = z
  .union([account.transform((login) => [login]), accounts], {
    error: (issue) =>
      issue.code === "invalid_union" && (typeof issue.input !== "object" || Array.isArray(issue.input))
        ? issue.errors[Array.isArray(issue.input) ? 1 : 0]?.[0]?.message
        : isNot("a list of accounts such as [acme]").error(issue),
  })
  .nullable()
  .prefault(null);
