import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { curly: 'error', eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' },
  },
  { files: ['*.js'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['tests/**'], languageOptions: { globals: globals.browser } },
];
