// A report's viewer is the classic script and its lazy files, packed. So whatever works in one works in the other.
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { OutputBundle, Plugin, ResolveIdResult } from 'rollup';
import type { PackedScripts, ViewerKit } from '../../src/report/kit.ts';
import { BYTE_ORDER_MARK, TARGET } from './esbuild.ts';
import { lazyScript, SCRIPT } from './lazy-scripts.ts';

/** The modules of src/lazy/ that stand for what is written here. */
export const KIT_PARTS = ['viewer-kit', 'viewer-extras'];

const MAIN = 'traceglass.js';
/** A report has one format, no connection and the prices of its own models, and goes without the SVG download. */
const EXTRAS = ['formats', 'gzip', 'live', 'stores', 'prices', 'mermaid'].map((part) => `traceglass-${part}.js`);

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
const builtPath = (part: string): string => `dist/src/lazy/${part}.js`;

async function inlined(file: string): Promise<{ hash: string; text: string }> {
  const entryPoints = [fileURLToPath(new URL(file, import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, target: TARGET, write: false });
  const text = outputFiles.map((output) => output.text.trim()).join('');
  if (/<\/|<!--/.test(text)) throw new Error(`${file} cannot be written into a page as it is.`);
  return { hash: hashOf(text), text };
}

type Scripts = [file: string, text: string][];

/** A script without what only a file needs. */
function bare(script: string): string {
  return script.replace(/^\uFEFF|\n\/\/# sourceMappingURL=.*\s*$/g, '');
}

/** Like a lazy file, the main script becomes a function of the element that brings it, and loads through that. */
function scriptsIn(bundle: OutputBundle): Scripts {
  const carried = (code: string): string =>
    lazyScript(`const __traceglassCarried=${SCRIPT}.traceglassLoad;${bare(code)}\n`);
  return Object.values(bundle)
    .filter(({ fileName }) => fileName.endsWith('.js'))
    .map((file) => [file.fileName, bare(file.type === 'chunk' ? carried(file.code) : String(file.source))]);
}

function packed(scripts: Scripts): PackedScripts {
  const pack = (text: string): string => gzipSync(text, { level: 9 }).toString('base64');
  return Object.fromEntries(scripts.map(([file, text]) => [file, { hash: hashOf(text), packed: pack(text) }]));
}

/** Every script in one. Each is called when it is first needed, with a plain object in place of its element. */
function allInOne(scripts: Scripts): string {
  const parts = scripts.map(([file, text]) => `"${file}": ${text.replace(/\(document\.currentScript\);\s*$/, '')},`);
  return `${BYTE_ORDER_MARK}(() => {
const parts = {
${parts.join('\n')}
};
const elements = {};
const traceglassLoad = async (file) => {
  if (!elements[file]) parts[file]((elements[file] = { traceglassLoad }));
  return elements[file].traceglassExports;
};
parts["${MAIN}"]({ traceglassLoad });
})();
`;
}

/** For the build of the classic script, which must come first. Writes the kit, and traceglass.all.js. */
export function viewerKit(): Plugin {
  return {
    name: 'viewer-kit',
    async writeBundle(_options, bundle): Promise<void> {
      const scripts = scriptsIn(bundle);
      const kit: ViewerKit = {
        style: await inlined('page.css'),
        boot: await inlined('page-boot.ts'),
        scripts: packed(scripts.filter(([file]) => !EXTRAS.includes(file))),
      };
      const extras = packed(scripts.filter(([file]) => EXTRAS.includes(file)));
      mkdirSync(dirname(builtPath('')), { recursive: true });
      for (const [part, value] of Object.entries({ 'viewer-kit': kit, 'viewer-extras': extras }))
        writeFileSync(builtPath(part), `export const load = async () => (${JSON.stringify(value)});\n`);
      const kitScript = lazyScript(`return{load:async()=>(${JSON.stringify(kit)})}`);
      writeFileSync('dist/traceglass-viewer-kit.js', kitScript);
      writeFileSync('dist/traceglass.all.js', allInOne([...scripts, ['traceglass-viewer-kit.js', bare(kitScript)]]));
    },
  };
}

/**
 * Imports the written kit instead of its stand-ins, in a build whose output mirrors the sources or, given `folder`, is
 * all in the mirror of that one.
 */
export function writtenKit(folder?: string): Plugin {
  return {
    name: 'written-kit',
    resolveDynamicImport(specifier, importer): ResolveIdResult {
      const path = typeof specifier === 'string' ? resolve(dirname(importer), specifier) : undefined;
      const part = KIT_PARTS.find((name) => path === resolve(`src/lazy/${name}.ts`));
      if (part === undefined) return null;
      const id = relative(folder ?? dirname(importer), `src/lazy/${part}.js`).replaceAll('\\', '/');
      return { id, external: true };
    },
  };
}

/** For the CDN's modules, which import only each other. */
export function copiedKit(path: string): Plugin {
  return { name: 'copied-kit', writeBundle: () => copyFileSync(builtPath('viewer-kit'), path) };
}
