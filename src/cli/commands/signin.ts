import { command } from "../command.js";

export const signin = command({
  usage: "signin",
  summary: "Print a one-time link that signs a browser in to the board",
  examples: ["signin"],
  async run({ api }) {
    const answer = await api.post<{ link: string; expires_in: number }>("/signin");
    return { json: answer, text: () => `${answer.link}\nIt works once, within ${answer.expires_in / 60} minutes.` };
  },
});
