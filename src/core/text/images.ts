/** By how their first bytes read in hexadecimal. None of them can hold a script. */
const TYPES = { png: /^89504e470d0a1a0a/, jpg: /^ffd8ff/, gif: /^474946383[79]61/, webp: /^52494646.{8}57454250/ };

export const IMAGE_TYPES = "a PNG, JPEG, GIF or WebP image";

/** The extension that a file with this content should have, if it is an image. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return Object.entries(TYPES).find(([, pattern]) => pattern.test(start))?.[0];
}
