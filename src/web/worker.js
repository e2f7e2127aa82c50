// Runs the engine off the page's thread, so that a long run freezes nothing and can be ended.
"use strict";

/** @type {Promise<EngineModule>} */
let loaded;

// The first message is the engine's code, and each later one a request.
onmessage = async ({ data }) => {
  if (typeof data !== "string") {
    loaded = createEngine({ wasmBinary: data });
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
