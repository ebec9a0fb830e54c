import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "static/js/vendor/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "max-len": ["error", { code: 120 }], "no-var": "error", "prefer-const": "error" } },
  {
    files: ["static/**/*.js", "campaigns/pocket/static/**/*.js"],
    languageOptions: { globals: { ...globals.browser, htmx: "readonly", Idiomorph: "readonly" } },
  },
  { files: ["campaigns/pocket/worker/*.js"], languageOptions: { globals: globals.serviceworker } },
  // These run under Node too, in their tests.
  { files: ["static/js/{outbox,store}.js"], rules: { "no-restricted-globals": ["error", "document", "window"] } },
  { files: ["**/*.mjs", "tests/scripts/*.js"], languageOptions: { globals: globals.node } },
];
