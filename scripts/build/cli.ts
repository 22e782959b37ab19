// A short command is mostly its own start. So it is CommonJS, which Node loads without its module loader and without
// every part of each built-in module, and what all commands need is one minified file.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import commonjsPlugin from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { transform } from 'esbuild';
import type { Plugin, RollupOptions } from 'rollup';
import { TARGET, typescript } from './esbuild.ts';
import { emptied, executable } from './files.ts';
import { firstLoadChunk } from './first-load.ts';
import { notices } from './notices.ts';
import { splitPriceTable } from './price-table.ts';
import { writtenKit } from './viewer-kit.ts';

/** Its types describe its CommonJS build. */
const commonjs = commonjsPlugin as unknown as typeof commonjsPlugin.default;

const FOLDER = 'src/node/cli';
const PROGRAM = resolve(FOLDER, 'main.ts');
const LAUNCHER = resolve(FOLDER, 'launcher');

/** Finding and compiling these in node_modules would take longer than the work that short commands do with them. */
const BUNDLED = [
  'commander',
  'diff',
  'fflate',
  'smol-toml',
  'unbash',
  '@cfworker/json-schema',
  '@pydantic/genai-prices',
  // This one cannot be required.
  'oxc-walker',
];

const { bin, version } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  bin: { traceglass: string };
  version: string;
};

/** The entry only launches the program, which is compiled apart so that its code can be cached. */
function launcher(): Plugin {
  return {
    name: 'launcher',
    resolveId: (id) => (id === LAUNCHER ? id : null),
    load(id): string | null {
      if (id !== LAUNCHER) return null;
      const program = this.emitFile({ type: 'chunk', id: PROGRAM, name: 'program', preserveSignature: false });
      return `#!/usr/bin/env node
import { launch } from ${JSON.stringify(resolve(FOLDER, 'launch.ts'))};
launch(__dirname, import.meta.ROLLUP_FILE_URL_${program}, require);`;
    },
    resolveFileUrl: ({ fileName }) => JSON.stringify(fileName),
    renderDynamicImport: ({ moduleId, targetChunk }) =>
      targetChunk === null && moduleId !== resolve(FOLDER, 'launch.ts') ? { left: 'importModule(', right: ')' } : null,
  };
}

function asCommonJs(): Plugin {
  return {
    name: 'as-commonjs',
    // Mermaid has only ES modules, and the library's build has this one.
    resolveDynamicImport: (specifier, importer) =>
      typeof specifier === 'string' && resolve(dirname(importer), specifier) === resolve('src/lazy/mermaid.ts')
        ? { id: '../../lazy/mermaid.js', external: true }
        : null,
    load: (id) => (id === resolve('package.json') ? `export default ${JSON.stringify({ version })};` : null),
    // It serves only to find the package by its name, which works from outside this folder's own package.json.
    resolveImportMeta: (property) =>
      property === 'url' ? `require('node:path').join(__dirname, '../../index.js')` : null,
    generateBundle(): void {
      this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
    },
  };
}

function leanImports(): Plugin {
  return {
    name: 'lean-imports',
    // Its build for Node loads worker threads, which nothing here uses.
    resolveId(source, importer): ReturnType<typeof this.resolve> | null {
      return source === 'fflate' ? this.resolve('fflate/browser', importer) : null;
    },
    // Commander loads this for subcommands that are programs of their own, and there are none.
    transform: (code, id) =>
      /commander[\\/]lib[\\/]command\.js$/.test(id)
        ? { code: code.replace("require('node:child_process')", 'undefined'), map: null }
        : null,
  };
}

function minified(): Plugin {
  return {
    name: 'minified',
    // Names stay, for the stack trace in a bug report.
    renderChunk: (code) =>
      transform(code, { minifyWhitespace: true, minifySyntax: true, target: TARGET, sourcemap: true }),
  };
}

/** `isDependency` says which imports the package leaves to Node. */
export function cliBuild(isDependency: (id: string) => boolean): RollupOptions {
  const dir = dirname(bin.traceglass);
  return {
    input: { main: LAUNCHER },
    external: (id) => isDependency(id) && !BUNDLED.some((name) => `${id}/`.startsWith(`${name}/`)),
    onwarn(warning, warn): void {
      if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
      if (!warning.ids?.every((id) => id.includes('node_modules'))) warn(warning);
    },
    plugins: [
      writtenKit(FOLDER),
      launcher(),
      asCommonJs(),
      leanImports(),
      splitPriceTable(),
      nodeResolve(),
      commonjs({ include: /node_modules[\\/]commander/ }),
      typescript(),
      minified(),
      notices([]),
      emptied(dir),
      executable(bin.traceglass),
    ],
    output: {
      dir,
      format: 'cjs',
      generatedCode: 'es2015',
      interop: (id) => (id === 'magic-string' ? 'esModule' : 'default'),

      chunkFileNames: '[name]-[hash].js',
      manualChunks: firstLoadChunk(PROGRAM),
      sourcemap: true,
    },
  };
}
