/** A mistake in a configuration file or the environment. The message is for the user, one problem a line. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
}
