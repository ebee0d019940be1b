import { readdirSync } from "node:fs";

const inDocs = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));

/** The pages that are not generated. */
export const MANUAL = ["README.md", "CONTRIBUTING.md", ...inDocs];
