/** Fields whose words no schema has a list of. */
const FREE_TEXT = new Set(["body", "title", "login", "name", "summary", "ref", "slug"]);

function outline(value, key = "") {
  if (Array.isArray(value)) return `[${[...new Set(value.map((each) => outline(each, key)))].sort()}]`;
  if (value !== null && typeof value === "object")
    return `{${Object.entries(value).map(([name, each]) => `${name}:${outline(each, name)}`)}}`;
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
  if (typeof value !== "string") return typeof value === "boolean" ? "boolean" : String(value);
  if (/^\d{4}-\d\d-\d\dT/.test(value)) return value.slice(0, 30).replace(/\d/g, "0");
  if (/^https?:\/\//.test(value)) return "url";
  // A short word may be one of an enum, and a long text may be over a limit.
  if (!FREE_TEXT.has(key) && /^[a-z_+-]{0,30}1?$/i.test(value)) return `"${value}"`;
  return `string${value.length < 64 ? "" : Math.floor(Math.log2(value.length))}`;
}

/** The same for two examples that a schema would judge alike. */
export function shapeOf({ kind, method, path, status, query = [], body, operation }) {
  const route = path.replace(/\/[\da-f]{40}\b/g, "/sha").replace(/\d+/g, "0");
  const parameters = query.map(([name, value]) => `${name}=${/^\d+$/.test(value) ? value : outline(value, name)}`);
  return [kind, method, route, status, parameters, (operation ?? body)?.query, outline(body)].join(" ");
}
