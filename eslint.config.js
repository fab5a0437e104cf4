import js from "@eslint/js";

export default [
  js.configs.recommended,
  { rules: { "no-undef": "off", "prefer-const": ["error", { destructuring: "all" }] } }, // tsc knows the browser's names
];
