import { canAbort, loadAddon } from "../../store/addon.js";
import { type Finding, fail, ok, warn } from "./findings.js";

export function checkSqlite(load: () => Buffer = loadAddon, node: string = process.versions.node): Finding[] {
  let addon: Buffer;
  try {
    addon = load();
  } catch {
    const fix = "Install kanbounce again with this Node, and with --allow-scripts=better-sqlite3.";
    return [fail("SQLite", `Its addon is missing, or was not built for Node ${node}.`, fix)];
  }
  if (!canAbort(addon, node)) return [ok("SQLite", `Its addon fits Node ${node}.`)];
  const detail = "Its addon was compiled for Node 24.19 or later, where that can abort the server at any time.";
  const fix =
    "Install kanbounce again where npm can download the prebuilt addon from github.com, or with Node 22 or 26.";
  return [warn("SQLite", detail, fix)];
}
