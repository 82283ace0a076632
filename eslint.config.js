import js from "@eslint/js";
import globals from "globals";

// The solver's modules get only the globals that Node and browsers share, so they run in both.
export default [
  { ignores: [".venv/", "build/", "dist/"] },
  js.configs.recommended,
  { files: ["**/solver/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  {
    files: ["**/explorer/**/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
  },
  { files: ["{scripts,tests}/**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
];
