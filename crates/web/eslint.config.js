import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  // The tests pass functions to the page.
  { files: ["browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
