// Keeps what the playground shows in its address, which is also its link.
/* exported unpack, addressOf, changeInAddress */
/* global fragment */
"use strict";

/** @param {string} text */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed Gzip in base 64, with either alphabet. */
function unpack(packed) {
  const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * A link holds the lesson that is shown and nothing else: of a table, only the numbers in use.
 * @param {State} state
 */
async function addressOf({ name, language, lesson, portable }) {
  if (name) return new URLSearchParams({ lesson: name, lang: language });
  return new URLSearchParams({ state: await pack(JSON.stringify({ language, lesson: portable ?? lesson })) });
}

/** @returns {Promise<Change>} What opens the lesson that the address holds. */
async function changeInAddress() {
  const given = fragment();
  const packed = given.get("state");
  if (!packed) return { action: "open", name: given.get("lesson") ?? "rain", language: given.get("lang") ?? "en" };
  const read = async () => unpack(packed).json();
  return { lesson: "", ...(await read().catch(() => ({}))), action: "run" };
}
