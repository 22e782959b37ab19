import 'tsx/esm';
import { readdirSync, readFileSync } from 'node:fs';
import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';

// Imported late, once tsx can load them.
const { builtInFormats } = await import('./src/formats/index.ts');
const { cliBuild } = await import('./scripts/build/cli.ts');
const { directIcons } = await import('./scripts/build/direct-icons.ts');
const { typescript } = await import('./scripts/build/esbuild.ts');
const { demoSite, emptied } = await import('./scripts/build/files.ts');
const { firstLoadChunk } = await import('./scripts/build/first-load.ts');
const { lazyModules } = await import('./scripts/build/lazy-modules.ts');
const { lazyScripts } = await import('./scripts/build/lazy-scripts.ts');
const { likeWithLike } = await import('./scripts/build/like-with-like.ts');
const { minify } = await import('./scripts/build/minify.ts');
const { NODE_ENTRIES } = await import('./scripts/build/node-entries.ts');
const { notices } = await import('./scripts/build/notices.ts');
const { smallVirtualizer } = await import('./scripts/build/small-virtualizer.ts');
const { copiedKit, KIT_PARTS, viewerKit, writtenKit } = await import('./scripts/build/viewer-kit.ts');

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const tags = readdirSync('components', { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== 'internal')
  .map(({ name }) => name);

/** An import that cannot be resolved would otherwise be left for the user to trip over. */
function onwarn(warning, warn) {
  if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
  warn(warning);
}

function external(id) {
  return id.startsWith('node:') || Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`));
}

const modules = {
  input: [
    'src/index.ts',
    'src/sources/stores/index.ts',
    ...NODE_ENTRIES,
    'components/index.ts',
    'components/classes.ts',
    ...tags.map((tag) => `components/${tag}/index.ts`),
  ],
  external,
  plugins: [writtenKit(), nodeResolve(), typescript(), directIcons()],
  output: {
    dir: 'dist',
    preserveModules: true,
    preserveModulesRoot: '.',
    sourcemap: true,
    // The icons are bundled, and npm packs no folder named node_modules.
    entryFileNames: ({ name }) => `${name.replace(/^.*node_modules/, 'vendor')}.js`,
  },
  onwarn,
};

function selfContained() {
  return [
    nodeResolve({ browser: true }),
    commonjs({ include: /node_modules/ }),
    minifyTemplates({
      include: '**/*.ts',
      failOnError: true,
      options: { minifyOptions: { conservativeCollapse: true, keepClosingSlash: true } },
    }),
    typescript(),
    directIcons(),
    smallVirtualizer(),
    minify(),
  ];
}

function classicScript(input, file, plugins) {
  return {
    input,
    plugins: [...selfContained(), ...plugins],
    // Without this the entry's exports would become a global.
    preserveEntrySignatures: false,
    // A server that renders a page may import the script, and has nothing for it to do.
    output: {
      ...file,
      format: 'iife',
      banner: "if (typeof document !== 'undefined')",
      inlineDynamicImports: true,
      freeze: false,
      sourcemap: true,
    },
    onwarn,
  };
}

const lazyInputs = [];
const lazy = { folder: 'src/lazy', foreign: KIT_PARTS, onBundled: (inputs) => lazyInputs.push(...inputs) };

/** The classic script has room for two readers. It loads the others, but for our own, as traceglass-formats.js. */
const NOT_GROUPED = ['openai-chat', 'anthropic', 'traceglass'];
const groups = {
  formats: builtInFormats.filter(({ id }) => !NOT_GROUPED.includes(id)).map(({ id }) => `src/formats/${id}/index.ts`),
  // Apart from those, since every report needs it.
  'json-export': ['src/formats/traceglass/index.ts'],
  stores: ['components/internal/stored/index.ts'],
  markdown: ['src/lazy/markdown.ts', 'components/internal/content/markdown-templates.ts'],
  diff: ['src/lazy/diff.ts', 'components/internal/diff-templates.ts'],
  gzip: ['src/read/gzip.ts'],
};

/** Modules that a browser loads as they are: an entry for all elements, one for each tag, and what they share. */
const cdn = {
  input: {
    elements: 'components/index.ts',
    stores: 'src/sources/stores/index.ts',
    ...Object.fromEntries(tags.map((tag) => [tag, `components/${tag}/index.ts`])),
  },
  plugins: [
    ...selfContained(),
    likeWithLike('components/trace-sequence/index.ts'),
    lazyModules(lazy),
    notices(lazyInputs),
    emptied('dist/cdn'),
    copiedKit('dist/cdn/lazy-viewer-kit.js'),
  ],
  makeAbsoluteExternalsRelative: false,
  output: {
    dir: 'dist/cdn',
    chunkFileNames: 'chunk-[hash].js',
    manualChunks: firstLoadChunk('components/trace-sequence/index.ts'),
    sourcemap: true,
  },
  onwarn,
};

const parts = {
  // First, since the others take the reports' viewer from it.
  classic: classicScript('components/index.ts', { dir: 'dist', entryFileNames: 'traceglass.js' }, [
    likeWithLike('components/index.ts', { inlinesDynamic: true }),
    lazyScripts({ ...lazy, groups }),
    notices(lazyInputs),
    viewerKit(),
  ]),
  modules,
  cli: cliBuild(external),
  cdn,
  demo: classicScript('demo/main.ts', { dir: 'demo/dist' }, [
    lazyScripts(lazy, { emit: false }),
    demoSite('demo/dist'),
  ]),
};

// `ONLY=classic,cli npx rollup -c` builds just those.
export default (process.env.ONLY?.split(',') ?? Object.keys(parts)).map((name) => parts[name]);
