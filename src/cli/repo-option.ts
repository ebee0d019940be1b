import { Option } from "commander";
import { repoNameIn } from "../core/text/pasted.js";
import { absolutePath } from "./arguments.js";

/** For a command that takes a repository on GitHub or a local one. */
export const repoOption = (help: string): Option =>
  new Option("--repo <owner/name>", `${help}, or the local one at this path`).argParser(repoNameIn);

/** No owner's name starts as a path from the caller's folder or home does. */
export const repoFrom = (cwd: string, given: string): string =>
  (/^[.~]/.test(given.trim()) && absolutePath(cwd, given.trim())) || given;
