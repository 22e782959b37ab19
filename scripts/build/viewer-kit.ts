// A report's viewer is the classic script and its lazy files, packed. So whatever works in one works in the other.
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { OutputBundle, Plugin, ResolveIdResult } from 'rollup';
import type { PackedScripts, ViewerKit } from '../../src/report/kit.ts';
import { BYTE_ORDER_MARK, TARGET } from './esbuild.ts';
import { lazyScript } from './lazy-scripts.ts';

/** The modules of src/lazy/ that stand for what is written here. */
export const KIT_PARTS = ['viewer-kit', 'viewer-extras'];

const MAIN = 'traceglass.js';
/** A report has one format, no connection and the prices of its own models, and goes without the SVG download. */
const EXTRAS = ['formats', 'live', 'prices', 'mermaid'].map((part) => `traceglass-${part}.js`);

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
const builtPath = (part: string): string => `dist/src/lazy/${part}.js`;

async function inlined(file: string): Promise<{ hash: string; text: string }> {
  const entryPoints = [fileURLToPath(new URL(file, import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, target: TARGET, write: false });
  const text = outputFiles.map((output) => output.text.trim()).join('');
  if (/<\/|<!--/.test(text)) throw new Error(`${file} cannot be written into a page as it is.`);
  return { hash: hashOf(text), text };
}

/** The texts of the scripts, without what only a file needs. */
function scriptsIn(bundle: OutputBundle): [file: string, text: string][] {
  return Object.values(bundle)
    .filter(({ fileName }) => fileName.endsWith('.js'))
    .map((file) => [file.fileName, bare(file.type === 'chunk' ? file.code : String(file.source))]);
}

function bare(script: string): string {
  return script.replace(/^\uFEFF|\n\/\/# sourceMappingURL=.*\s*$/g, '');
}

function packed(scripts: [string, string][]): PackedScripts {
  return Object.fromEntries(
    scripts.map(([file, text]) => [
      file,
      { hash: hashOf(text), packed: gzipSync(text, { level: 9 }).toString('base64') },
    ]),
  );
}

/** Every script in one, where each lazy part is a function that is first called when it is needed. */
function allInOne(scripts: [string, string][]): string {
  const parts = scripts
    .filter(([file]) => file !== MAIN)
    .map(([file, text]) => `${JSON.stringify(file)}:${text.replace(/\(document\.currentScript\);\s*$/, '')}`);
  const loader = `((parts,loaded={})=>{const load=async(file)=>{if(!loaded[file])parts[file](loaded[file]={traceglassLoad:load});return loaded[file].traceglassExports};if(globalThis.document?.currentScript)document.currentScript.traceglassLoad=load})`;
  return `${BYTE_ORDER_MARK}${loader}({${parts.join(',\n')}});\n${new Map(scripts).get(MAIN)}\n`;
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

/** For builds whose output mirrors the sources: they import the written kit instead of its stand-ins. */
export function writtenKit(): Plugin {
  return {
    name: 'written-kit',
    resolveDynamicImport(specifier, importer): ResolveIdResult {
      const path = typeof specifier === 'string' ? resolve(dirname(importer), specifier) : undefined;
      const part = KIT_PARTS.find((name) => path === resolve(`src/lazy/${name}.ts`));
      return part === undefined ? null : { id: resolve(`src/lazy/${part}.js`), external: 'relative' };
    },
  };
}

/** For the CDN's modules, which import only each other. */
export function copiedKit(path: string): Plugin {
  return { name: 'copied-kit', writeBundle: () => copyFileSync(builtPath('viewer-kit'), path) };
}
