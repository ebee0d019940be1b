import { join } from "node:path";
import { layered, YAML } from "../../tools/formats.js";
import { keyed } from "./rules.js";
import type { Manager } from "./source.js";

/** The rest of a mirror's key is the source that it stands for. */
const MIRROR_KEY = /^BUNDLE_MIRROR__[^@?]+$/;

export const bundler: Manager = (source) => {
  const { BUNDLE_USER_CONFIG, BUNDLE_USER_HOME } = source.env;
  const file = source.read(YAML, BUNDLE_USER_CONFIG || join(BUNDLE_USER_HOME || ".bundle", "config"));
  const settings = keyed((key) => {
    if (key === "BUNDLE_SSL_CA_CERT") return source.authorities;
    return MIRROR_KEY.test(key) ? source.mirror : undefined;
  })(layered(file, source.variables(/^(BUNDLE_.+)$/)));
  return [{ path: ".bundle/config", format: YAML, settings }];
};
