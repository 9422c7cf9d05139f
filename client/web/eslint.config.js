import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const wording = "Wording belongs in src/words.";
const spoken = "/^(aria-label|title|placeholder|alt|label)$/";

export default defineConfig(
  { ignores: ["src/gen", "build", "messages", "*.js"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXText[value=/[A-Za-z]/]", message: wording },
        { selector: `JSXAttribute[name.name=${spoken}] > Literal`, message: wording },
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']",
          message: "Players' text stays text.",
        },
      ],
    },
  },
  {
    files: ["src/**"],
    ignores: ["src/words/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [{ group: ["**/words/language"], importNames: ["t", "tIn"], message: wording }],
        },
      ],
    },
  },
  {
    files: ["src/table/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              group: ["../*/**", "!../gen/**", "!../words/**"],
              message: "The table only draws what it is given, so that a replay can use it too.",
            },
          ],
        },
      ],
    },
  },
  { files: ["**/*.test.ts"], rules: { "@typescript-eslint/no-floating-promises": "off" } },
);
