import js from '@eslint/js';
import globals from 'globals';

// Text from a project must never be read as markup.
const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }));

export default [
  js.configs.recommended,
  { rules: { curly: 'error', eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  {
    files: ['page/**'],
    languageOptions: { globals: globals.browser },
    rules: { 'no-restricted-properties': ['error', ...markup] },
  },
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
