import css from "@eslint/css";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";

// Baseline 2023 is what Chrome 120, Firefox 121 and Safari 17.2 all have.
const YEAR = 2023;

export default defineConfig(
  globalIgnores([".*/", "dist/"]),
  {
    files: ["**/*.js"],
    extends: [js.configs.recommended],
    languageOptions: { ecmaVersion: YEAR },
    rules: {
      "no-undef": "off", // tsc does this, and knows the browser's globals
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: YEAR,
          // Newer, but harmless where they are ignored.
          allowAtRules: ["page"], // the printer's usual margins
          allowProperties: [
            "accent-color", // sliders in the system's colour
            "font-size-adjust", // a fallback font at its own size
            "paint-order", // all three have it for SVG shapes, our only use
            "print-color-adjust", // written with its -webkit- twin
            "scrollbar-width", // scrollbars of the usual width
          ],
        },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: 'Declaration[property="text-decoration"]',
          message:
            "Use the text-decoration-* longhands: Safari drops the shorthand if it has a style or colour.",
        },
      ],
    },
  },
);
