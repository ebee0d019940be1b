import { isAll, lastThatFit } from "./room.js";

export const LESSON_BYTES = 5000;

export const lessonLines = (lessons: string[]): string[] => lessons.map((lesson) => `- ${lesson}`);

export const allLessonsFit = (lessons: string[]): boolean =>
  isAll(lastThatFit(lessonLines(lessons), LESSON_BYTES), lessonLines(lessons));
