/**
 * Refuses what the oldest browsers lack, which are `browserslist` in package.json, and sentences that
 * are not marked for translation. Style is Biome's job.
 * The methods of objects, which ESLint cannot see, are left to tsc: its `lib` and `@types/web` are
 * held at March 2023, when Safari 16.4 and Chrome 111 came out.
 */

import css from "@eslint/css";
import compat from "eslint-plugin-compat";

/** Every listed browser has all of this year's Baseline. */
const BASELINE = 2022;
const SENTENCE = "/^[A-Z][a-z]+ [a-z]|[a-z] [a-z]+[.?!…]$/";
/** A plain `Error` is for developers. */
const BUGS = "NewExpression[callee.name='Error']";
const MARKS = "CallExpression[callee.name=/^[np]?gettext$/]";

export default [
  {
    ...compat.configs["flat/recommended"],
    files: ["**/*.js"],
    settings: { lintAllEsApis: true },
  },
  {
    files: ["static/js/**/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `:matches(Literal[value=${SENTENCE}], TemplateElement[value.raw=${SENTENCE}]):not(${MARKS} > Literal, ${BUGS} *)`,
          message: "Mark this for translation, with gettext.",
        },
        {
          selector: `${MARKS} > .arguments:first-child:not(Literal)`,
          message: "Only a sentence that is written out can be found and translated.",
        },
      ],
    },
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: BASELINE,
          // Later than that year, but in every listed browser.
          allowSelectors: ["has"],
          allowUnits: ["lh"],
          allowFunctions: ["color-mix", "fit-content"],
          allowAtRules: ["container"],
          allowProperties: [
            "container",
            "container-name",
            "container-type",
            "outline",
            // In SVG, that is.
            "paint-order",
            // A page does as well without these.
            "accent-color",
            "forced-color-adjust",
            "hyphens",
            "overscroll-behavior",
            "text-wrap",
            // Safari wants a prefix, which the next rule asks for.
            "user-select",
          ],
        },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "Block:not(:has(> [property='-webkit-user-select'])) > [property='user-select']",
          message: "Safari needs -webkit-user-select too.",
        },
        { selector: "Rule :matches(Rule, Atrule)", message: "Safari 16.4 has no CSS nesting." },
      ],
    },
  },
];
