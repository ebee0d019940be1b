import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { COLUMNS } from "../../core/ports/overview-store.js";
import { LIMITS } from "../../core/tools/limits.js";
import { queryString } from "../lib/api.js";
import { go } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Icon } from "../parts/icon.js";

const TYPING_MS = 150;

type Filter = Record<"q" | "repo" | "profile" | "mine", string>;

export function filterIn({ searchParams }: URL): Filter {
  const given = (name: string): string => searchParams.get(name) ?? "";
  return { q: given("q"), repo: given("repo"), profile: given("profile"), mine: given("mine") };
}

/** How many cards of each column were asked for. */
export const sizesIn = ({ searchParams }: URL): Record<string, string> =>
  Object.fromEntries(COLUMNS.flatMap((name) => searchParams.getAll(name).map((size) => [name, size])));

function narrow(by: Partial<Filter>): void {
  go(`/${queryString({ ...filterIn(new URL(location.href)), ...by })}`, "replaceState");
}

export function Filters({ filter, onEnter }: { filter: Filter; onEnter(): void }): JSX.Element {
  const { repos, paths, profiles, login } = useSession();
  // Null once the address has caught up with the typing.
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed === null) return undefined;
    const timer = setTimeout(() => {
      narrow({ q: typed });
      setTyped((now) => (now === typed ? null : now));
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  function onKeyDown({ key, isComposing, currentTarget }: JSX.TargetedKeyboardEvent<HTMLInputElement>): void {
    if (key !== "Enter" || isComposing) return;
    narrow({ q: currentTarget.value });
    setTyped(null);
    onEnter();
  }

  const choice = (name: "repo" | "profile", wording: string, all: string, known: string[]): JSX.Element => (
    <select
      aria-label={wording}
      value={filter[name]}
      onChange={({ currentTarget }) => narrow({ [name]: currentTarget.value })}
    >
      {[...new Set(["", ...known, filter[name]])].map((value) => (
        <option key={value} value={value}>
          {value || all}
        </option>
      ))}
    </select>
  );

  return (
    <search class="filters">
      <div class="search">
        <Icon name="search" />
        <input
          id="search"
          type="search"
          aria-label="Search cards"
          aria-keyshortcuts="/"
          enterKeyHint="search"
          onKeyDown={onKeyDown}
          placeholder="Search titles, K12, PR 34 or a link"
          maxLength={LIMITS.titleCharacters}
          value={typed ?? filter.q}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </div>
      {choice("repo", "Repository", "All repositories", [...repos, ...paths])}
      {choice("profile", "Profile", "All profiles", profiles)}
      {login !== null && (
        <button
          type="button"
          aria-pressed={filter.mine !== ""}
          title="What you asked for, and what waits for you"
          onClick={() => narrow({ mine: filter.mine ? "" : "1" })}
        >
          Mine
        </button>
      )}
      {Object.values(filter).some(Boolean) && <a href="/">Clear</a>}
      <p class="keys">
        <kbd>j k</kbd> move <kbd>Enter</kbd> open <kbd>f</kbd> finish <kbd>r</kbd> reply <kbd>m</kbd> menu
      </p>
    </search>
  );
}
