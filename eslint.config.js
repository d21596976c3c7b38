import js from "@eslint/js";
import globals from "globals";

// One statement does one thing.
const TERSE_FORMS = {
  "VariableDeclarator[id.type=ArrayPattern][init.type=ArrayExpression]":
    "Declare each variable in a statement of its own.",
  "AssignmentExpression[left.type=ArrayPattern][right.type=ArrayExpression]":
    "Assign each variable in a statement of its own.",
  ":not(ExpressionStatement, ForStatement) > :matches(AssignmentExpression, UpdateExpression)":
    "Assign in a statement, not inside an expression.",
  "CallExpression[callee.object.name=Object][callee.property.name=assign]":
    "Set each field in a statement of its own.",
  "CallExpression[callee.name=/^(on|setTimeout)$/] > ArrowFunctionExpression > LogicalExpression":
    "Write an if.",
};

export default [
  js.configs.recommended,
  {
    // Newer syntax would stop the script in the oldest browsers that it supports.
    languageOptions: { ecmaVersion: 2021 },
    rules: {
      curly: ["error", "multi-line", "consistent"],
      eqeqeq: "error",
      "max-lines-per-function": ["error", { max: 30, skipComments: true, skipBlankLines: true }],
      "no-multi-assign": "error",
      "no-nested-ternary": "error",
      "no-restricted-syntax": [
        "error",
        ...Object.entries(TERSE_FORMS).map(([selector, message]) => ({ selector, message })),
      ],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-unused-expressions": "error",
      "no-void": "error",
      "one-var": ["error", "never"],
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  {
    files: ["solitaire/**"],
    languageOptions: { globals: { ...globals.browser, htmx: "readonly", phrases: "writable" } },
  },
  { files: ["tests/**"], languageOptions: { ecmaVersion: "latest", globals: globals.node } },
];
