/** What a post says: its commands, and its other words. */

import { type Conversation, type Fact, type Post, sourceOf } from "../model/facts.js";
import type { Remark } from "../model/github.js";
import type { Word } from "../model/timeline.js";
import { COMMENT_WORDS } from "../rules/commands/comment-words.js";
import { type CommandLine, parseComment } from "../rules/commands/parser.js";
import { wordIn } from "../rules/timeline/words.js";
import { withoutMailTail } from "../text/mail.js";
import { paragraphs } from "../text/plain.js";

export interface PostWords {
  commands: CommandLine[];
  rest: string;
}

export function wordsIn({ body, standing }: Pick<Post, "body" | "standing">): PostWords {
  const said = withoutMailTail(body);
  return standing === "writer" ? parseComment(said) : { commands: [], rest: said };
}

export const argumentsOf = ({ commands }: PostWords, ...names: string[]): string[] =>
  commands.flatMap((line) => (line.name !== null && names.includes(line.name) ? line.argument : []));

/** The command that asks for a card in such a conversation, if the line is one. */
export const isOpener = ({ isPull }: Conversation, { name }: CommandLine): boolean =>
  (isPull ? ["adopt", "review"] : ["start", "plan"]).includes(name ?? "");

/** The matter in which a line has a say, if any. */
export function wordOnLine({ name }: CommandLine): Omit<Word, "said"> | undefined {
  const command = COMMENT_WORDS.get(name ?? "")?.command;
  return command && wordIn({ name: command });
}

/** Whether no version of the post has been handled. An edit never runs a command. */
export const isUnheard = ({ handled }: Fact): boolean => !handled?.version;

/** Null if its words do not count. */
export function remarkOf(post: Fact<Post>, hearing: Remark["hearing"]): Remark | null {
  const { key, kind, actor, verdict, place, posting, handled } = post;
  const source = sourceOf(post.standing);
  if (source === null || post.ending) return null;
  const words = wordsIn(post);
  const isEdit = !isUnheard(post) && handled?.version !== post.version;
  const isEarlier = hearing === "earlier";
  return {
    ...{ key, kind, verdict, place, posting, source, hearing },
    author: actor,
    // What was said in a closed conversation follows the closing, even within its second.
    saidAt: Math.max(post.at + (post.state === "closed" ? 1 : 0), post.changedAt),
    // Editing an approval's words does not give it again.
    commit: isEdit || isEarlier ? null : post.commit,
    text: paragraphs(words.rest, ...(isEarlier ? argumentsOf(words, "note", "ask") : [])),
    revision: paragraphs(...argumentsOf(words, "revise", "steer")),
    accepts: words.commands.some(({ name }) => name === "accept"),
  };
}
