// Copied beside the tools, and run on a copy of the sources beneath them.
import js from "@eslint/js";
import typescript from "typescript-eslint";

const node = ["Buffer", "URL", "WebAssembly", "console", "performance", "process"];

export default [
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { globals: Object.fromEntries(node.map((name) => [name, "readonly"])) },
  },
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // The generated enums are names for C's numbers, which the bundler inlines.
      "@typescript-eslint/no-unsafe-enum-comparison": "off",
      // Some overloads are internal, and left out of the package's types.
      "@typescript-eslint/unified-signatures": "off",
    },
  },
];
