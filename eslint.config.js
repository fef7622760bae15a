import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/bundle/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["**/src/"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser.
  { files: ["**/src/**", "**/*.test.js", "internal/browsertest/*"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/src/**"],
    rules: {
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
        property, message: "Users' text must stay text: build elements with dom.js.",
      }))],
    },
  },
];
