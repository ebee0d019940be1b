import { lastThatFit } from "./room.js";

export const LESSON_BYTES = 5000;

export const lessonLines = (lessons: string[]): string[] => lessons.map((lesson) => `- ${lesson}`);

/** How many of them a prompt has room for, counted from the last. */
export const lessonsThatFit = (lessons: string[]): number => lastThatFit(lessonLines(lessons), LESSON_BYTES).length;
