import { KeyObject, sign, subtle, verify } from "node:crypto";

function remembering(keyOf, compute) {
  const known = new Map();
  return async (...given) => {
    const key = keyOf(...given);
    if (!known.has(key)) known.set(key, compute(...given));
    return known.get(key);
  };
}

const text = (bytes) => Buffer.from(bytes).toString("base64");
const importKey = subtle.importKey.bind(subtle);

/**
 * WebCrypto signs and verifies the App's JWT on other threads, which finish when they like. These do the same sums on
 * this thread, and once for each JWT. A process has one key pair.
 */
export const SAME_THREAD_CRYPTO = {
  importKey: remembering((format) => format, importKey),
  sign: remembering(
    (_algorithm, _key, data) => text(data),
    (_algorithm, key, data) => Uint8Array.from(sign("sha256", Buffer.from(data), KeyObject.from(key))).buffer,
  ),
  verify: remembering(
    (_algorithm, _key, signature, data) => `${text(signature)} ${text(data)}`,
    (_algorithm, key, signature, data) => verify("sha256", data, KeyObject.from(key), signature),
  ),
};
