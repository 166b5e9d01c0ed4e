// Paths are from the top of the repository, where `npm run lint` runs ESLint.
import js from "@eslint/js";
import globals from "globals";
import playgroundImports from "./eslint-playground-imports.js";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2026 },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
      "max-lines": ["error", 500],
    },
  },
  { files: ["proto/**", "tests/**"], languageOptions: { globals: globals.node } },
  { files: ["api/client/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  {
    files: ["api/playground/**", "tests/e2e/client/playground.test.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["api/playground/**"],
    plugins: { playground: { rules: { imports: playgroundImports } } },
    rules: { "playground/imports": "error" },
  },
  {
    files: ["api/**"],
    rules: {
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Text stays text." }))],
    },
  },
];
