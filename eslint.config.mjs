import js from "@eslint/js";
import globals from "globals";

const emscripten = ["mergeInto", "LibraryManager", "allocateUTF8", "UTF8ToString", "Module"];
const provided = Object.fromEntries([...emscripten, "Papa", "createEngine"].map((name) => [name, "readonly"]));

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["src/web/{worker,bridge}.js"], languageOptions: { globals: provided } },
  { files: ["{tests,bench}/**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
