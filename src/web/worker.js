// Runs the engine off the page's thread, so that a long run freezes nothing and can be ended.
"use strict";

/**
 * @param {string} text
 * @param {string} delimiter
 */
function splitCells(text, delimiter) {
  const { data, errors } = Papa.parse(text, { delimiter, newline: "\n" });
  const closed = !errors.some(({ code }) => code === "MissingQuotes");
  return JSON.stringify({ rows: closed ? data : data.slice(0, -1), closed });
}

/** @type {Promise<EngineModule>} */
let loaded;

// The first message is the engine's code, and each later one a request.
onmessage = async ({ data }) => {
  if (typeof data !== "string") {
    loaded = createEngine({ wasmBinary: data, splitCells });
    return;
  }
  try {
    const module = await loaded;
    const request = module.allocateUTF8(data);
    postMessage(module.UTF8ToString(module._answer(request)));
    module._free(request);
  } catch (failure) {
    postMessage(JSON.stringify({ error: String(failure), fatal: true }));
  }
};
