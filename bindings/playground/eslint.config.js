import js from "@eslint/js";
import typescript from "typescript-eslint";

const readable = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default typescript.config(
  js.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["tools/*.js", "test/*.js"],
    languageOptions: {
      globals: readable(
        "process",
        "console",
        "Buffer",
        "document",
        "location",
        "history",
        "navigator",
        "requestAnimationFrame",
        "fetch",
        "getComputedStyle",
        "addEventListener",
        "scrollY",
        "visualViewport",
        "DOMException",
        "URL",
      ),
    },
  },
);
