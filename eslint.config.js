import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Newer syntax would stop the script in the oldest browsers that it supports.
    languageOptions: { ecmaVersion: 2021 },
    rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  {
    files: ["solitaire/**"],
    languageOptions: { globals: { ...globals.browser, htmx: "readonly", phrases: "readonly" } },
  },
  { files: ["tests/**"], languageOptions: { ecmaVersion: "latest", globals: globals.node } },
];
