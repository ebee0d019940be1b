import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { isPreset } from "../../core/model/settings.js";
import { readText, remove } from "../tools/files.js";
import { parseOrNull } from "../tools/json.js";

const FILE = "conversation.json";
// An id comes from an agent's output. A preset gets it as an argument, so there it must not look like a flag or a path.
const PLAIN_ID = /^\w[\w-]{0,127}$/;
const amount = z.number().nullable().default(null);
const schema = z.object({
  agent: z.string(),
  id: z.string().min(1).max(1024),
  /** The usage that the program last reported for the conversation. */
  reported: z.object({
    inputTokens: amount,
    cacheReadTokens: amount,
    cacheWriteTokens: amount,
    outputTokens: amount,
    costUsd: amount,
  }),
});

export type Conversation = z.infer<typeof schema>;

export async function recallConversation(notes: string, agent: string): Promise<Conversation | null> {
  const { data } = schema.safeParse(parseOrNull((await readText(join(notes, FILE))) ?? ""));
  return data?.agent === agent && (!isPreset(agent) || PLAIN_ID.test(data.id)) ? data : null;
}

export function keepConversation(notes: string, conversation: Conversation): Promise<void> {
  return writeFile(join(notes, FILE), JSON.stringify(conversation));
}

export function forgetConversation(notes: string): Promise<void> {
  return remove(join(notes, FILE));
}
