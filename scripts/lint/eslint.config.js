// ESLint's recommended rules. `make lint` installs the packages, and puts them on NODE_PATH.
"use strict";

const js = require("@eslint/js");
const globals = require("globals");

const BROWSER_FILES = ["src/**"];

module.exports = [
  js.configs.recommended,
  {
    files: BROWSER_FILES,
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    ignores: BROWSER_FILES,
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
];
