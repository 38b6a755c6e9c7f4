import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: use textContent.",
}));

// Paths start at the repository's root, where `npm run lint` runs ESLint.
export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-lines": ["error", 400] },
  },
  { files: ["templates/**"], rules: { "no-restricted-properties": ["error", ...markupSinks] } },
  { files: ["tests/browser/**"], languageOptions: { globals: globals.node } },
];
