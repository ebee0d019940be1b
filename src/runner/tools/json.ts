/** Lenient reading of JSON whose shape belongs to another program, and changes with its version. */

export function parseOrNull(source: string): unknown {
  try {
    return JSON.parse(source.trim());
  } catch {
    return null;
  }
}

export function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}

export function valueAt(value: unknown, ...path: string[]): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key], value);
}

export function textAt(value: unknown, ...path: string[]): string | null {
  const found = valueAt(value, ...path);
  return typeof found === "string" && found !== "" ? found : null;
}

/** The sum of those of the named fields that hold an amount; null if none does. */
export function amountOf(value: unknown, ...keys: string[]): number | null {
  const amounts = keys
    .map((key) => valueAt(value, key))
    .filter((found): found is number => typeof found === "number" && found >= 0 && found < Number.MAX_SAFE_INTEGER);
  return amounts.length > 0 ? amounts.reduce((sum, amount) => sum + amount) : null;
}
