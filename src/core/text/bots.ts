const COPILOT_LOGINS = ["copilot", "copilot-pull-request-reviewer"];

export const isBot = (login: string | null): boolean => login?.endsWith("[bot]") === true;

export function isAmongBots(listed: string[], login: string): boolean {
  const canonical = (name: string): string => {
    const bare = name
      .trim()
      .toLowerCase()
      .replace(/^@|\[bot\]$/g, "");
    // Copilot signs its reviews with one login and their comments with another.
    return COPILOT_LOGINS.includes(bare) ? "copilot" : bare;
  };
  return listed.some((name) => canonical(name) === canonical(login));
}
