import { builtinModules } from 'node:module';
import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const SOURCE = ['{src,components,demo,bench,scripts,stories,.storybook}/**/*.ts'];

const NODE_MODULES = {
  regex: `^(node:|(${builtinModules.filter((name) => !name.includes('/')).join('|')}|ws|commander)($|[\\x2f]))`,
  message: 'This code runs in browsers too. Node modules belong in src/node.',
};
const NODE_CODE = { regex: '^[.].*[\\x2f]node[\\x2f]', message: 'Only src/node may import src/node.' };
const SOURCES = { regex: '^[.].*[\\x2f]sources[\\x2f]', message: 'Pure code may not import src/sources.' };
const ELEMENTS = {
  regex: '^(lit|lit-html|lit-element|lucide|@lit|@lit-labs)($|[\\x2f])|^[.].*[\\x2f](components|demo)[\\x2f]',
  message: 'src knows nothing of the elements.',
};

const AS_TEXT = 'Trace text is never markup. Use a template or textContent.';
const HTML_PROPERTY = '/^(innerHTML|outerHTML|srcdoc)$/';
const HTML_METHOD = '/^(insertAdjacentHTML|setHTMLUnsafe|parseHTMLUnsafe|createContextualFragment)$/';
const NO_STYLE = 'A strict style-src blocks style attributes. Use a class, or style.setProperty.';
const TEMPLATE = 'TaggedTemplateExpression[tag.name=/^(html|svg)$/] > TemplateLiteral > TemplateElement';
const named = (field, pattern) => `:matches([${field}.name=${pattern}], [${field}.value=${pattern}])`;

const HTML_SINKS = [
  [`AssignmentExpression > MemberExpression.left${named('property', HTML_PROPERTY)}`, AS_TEXT],
  [`ObjectExpression > Property${named('key', HTML_PROPERTY)}`, AS_TEXT],
  [`MemberExpression${named('property', HTML_METHOD)}`, AS_TEXT],
  [
    `MemberExpression${named('property', '/^write(ln)?$/')}:matches([object.name=document], [object.property.name=/^(d|ownerD|contentD)ocument$/])`,
    AS_TEXT,
  ],
  ['CallExpression[callee.property.name=setAttribute][arguments.0.value=/^srcdoc$/i]', AS_TEXT],
  ['Identifier[name=/^unsafe(HTML|SVG|MathML|CSS|Static)$/]', AS_TEXT],
  [`${TEMPLATE}[value.raw=/\\s[.]?(innerHTML|outerHTML|srcdoc)\\s*=/i]`, AS_TEXT],
  [`${TEMPLATE}[value.raw=/\\s[.]?style\\s*=/i]`, NO_STYLE],
  ['CallExpression[callee.property.name=setAttribute][arguments.0.value=/^style$/i]', NO_STYLE],
  ['Identifier[name=styleMap]', NO_STYLE],
].map(([selector, message]) => ({ selector, message }));

/** Bans static and dynamic imports alike, and each global that `allowedGlobals` lacks. */
function boundary(patterns, allowedGlobals) {
  const dynamicImports = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex}/]`,
    message,
  }));
  const foreign = Object.keys({ ...globals.browser, ...globals.node }).filter((name) => !(name in allowedGlobals));
  return {
    'no-restricted-imports': ['error', { patterns }],
    'no-restricted-syntax': ['error', ...HTML_SINKS, ...dynamicImports],
    'no-restricted-globals': ['error', { globals: foreign, checkGlobalObject: true }],
  };
}

/** What pure code may use beyond the language: these compute, and touch nothing. */
const PURE_GLOBALS = { TextDecoder, TextEncoder, URL, URLSearchParams, atob, btoa, structuredClone };

export default defineConfig(
  globalIgnores([
    'dist',
    'demo/dist',
    '.cache',
    'storybook-static',
    '**/.libtrace',
    '**/.instrumented',
    'test/fixtures',
  ]),
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-eval': 'error', 'no-restricted-syntax': ['error', ...HTML_SINKS] } },
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  { files: ['demo/hosts/*/*.js'], languageOptions: { globals: globals.browser } },
  {
    // The hosts' packages are installed only outside the checkout, where the package tests check their types.
    files: ['test/**/*.{ts,tsx}', 'demo/hosts/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommended],
    // Chai's assertions are property reads.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
  {
    files: SOURCE,
    ignores: ['demo/hosts/**'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['**/*.ts'],
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] },
  },
  {
    files: ['{components,demo,stories,test/browser}/**/*.ts'],
    extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']],
    // Lit calls a template's listeners with the element as `this`.
    rules: { '@typescript-eslint/unbound-method': 'off' },
  },
  { files: ['src/**/*.ts'], rules: boundary([NODE_MODULES, NODE_CODE, SOURCES, ELEMENTS], PURE_GLOBALS) },
  { files: ['src/sources/**/*.ts'], rules: boundary([NODE_MODULES, NODE_CODE, ELEMENTS], globals.browser) },
  { files: ['src/node/**/*.ts'], rules: boundary([ELEMENTS], globals.nodeBuiltin) },
  {
    files: ['{components,demo}/**/*.ts'],
    ignores: ['demo/hosts/**'],
    rules: boundary([NODE_MODULES, NODE_CODE], globals.browser),
  },
  { files: ['components/**/*.ts', 'src/sources/**/*.ts'], rules: { 'no-console': 'error' } },
);
