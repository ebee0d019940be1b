/** Characters that draw nothing, pass for a space, or reorder or overwrite the text around them. */

const UNSEEN = String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
/** The selector after an emoji only says how to draw it. */
const HARMLESS = String.raw`[ \t\n]|(?<=\p{Extended_Pictographic})\uFE0F`;
const RUNS = new RegExp(`((?:(?!${HARMLESS})${UNSEEN}){1,1000})`, "u");

function nameOf(character: string): string {
  if (character === "\r") return "<CR>";
  return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;
}

/** The text in parts, of which every second names the invisible characters that stood there. */
export const splitAtInvisible = (text: string): string[] =>
  text.split(RUNS).map((part, index) => (index % 2 ? [...part].map(nameOf).join("") : part));

export const reveal = (text: string): string => splitAtInvisible(text).join("");

/** For a file's name, in which a tab or a line break is no more at home. */
export const revealName = (name: string): string => reveal(name).replace(/[\t\n]/g, nameOf);

/** CRLF line ends do not count. */
export const hasInvisible = (text: string): boolean => RUNS.test(text.replaceAll("\r\n", "\n"));
