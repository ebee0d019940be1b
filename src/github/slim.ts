/** GitHub's own objects. A `client_payload` is its sender's, and stays whole. */
const SUBJECTS = ["repository", "organization", "sender", "issue", "pull_request", "comment", "review", "check_run"];

const isLink = (key: string): boolean => key === "_links" || (key.endsWith("_url") && key !== "html_url");

function withoutLinks(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const kept: Record<string, unknown> = {};
  for (const key in value) if (!isLink(key)) kept[key] = withoutLinks(value[key as keyof typeof value]);
  return kept;
}

/** A payload as the inbox keeps it. Most of its bytes are links into the API, which no handler follows. */
export function slim(payload: object): string {
  const kept: Record<string, unknown> = { ...payload };
  for (const key of SUBJECTS) kept[key] = withoutLinks(kept[key]);
  return JSON.stringify(kept);
}
