/** Says which of a manager's settings go to a run. What no rule names stays behind, and so does every credential. */

import { isTable, type Table } from "../../tools/formats.js";

/** Gives what a run gets for a value of the server's, or undefined. */
export type Rule<Carried = unknown> = (value: unknown) => Carried | undefined;

export const text: Rule<string> = (value) => (typeof value === "string" && value.trim()) || undefined;

export const flag: Rule<boolean> = (value) =>
  /^(true|false)$/.test(String(value)) ? String(value) === "true" : undefined;

/** A setting's name as a file has it, from a variable's. */
export const dashed = (name: string): string => name.toLowerCase().replaceAll("_", "-");

/** Hosts, or patterns of them. */
export const names: Rule<string> = (value) => (/[@?]/.test(text(value) ?? "") ? undefined : text(value));

/** A table, by the rule that `ruleFor` gives for each key. */
export const keyed =
  (ruleFor: (key: string) => Rule | undefined): Rule<Table> =>
  (table) => {
    const entries = Object.entries(isTable(table) ? table : {}).map(([key, value]) => [key, ruleFor(key)?.(value)]);
    const carried = entries.filter(([, value]) => value !== undefined);
    return carried.length > 0 ? Object.fromEntries(carried) : undefined;
  };

export const fields = (rules: Record<string, Rule>): Rule<Table> =>
  keyed((key) => (Object.hasOwn(rules, key) ? rules[key] : undefined));

/** A table that means nothing without that key. */
export const having =
  (key: string, rule: Rule<Table>): Rule<Table> =>
  (value) => {
    const table = rule(value);
    return table && key in table ? table : undefined;
  };

export const listOf =
  <Carried>(rule: Rule<Carried>): Rule<Carried[]> =>
  (value) => {
    const carried = [value].flat().flatMap((each) => rule(each) ?? []);
    return carried.length > 0 ? carried : undefined;
  };

export const wordsOf =
  (rule: Rule<string>): Rule<string> =>
  (value) =>
    listOf(rule)(text(value)?.split(/\s+/))?.join(" ");
