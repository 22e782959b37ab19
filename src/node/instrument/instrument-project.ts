// `traceglass instrument`: a runnable copy of a project, laid out as `tsc` would lay it out.
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import MagicString from 'magic-string';
import { messageOf, TraceError } from '../../model/error.ts';
import { compile, withSourceMap } from './compile.ts';
import { instrumentSource, pathFrom } from './instrument-source.ts';
import { projectFiles, readTsconfig, type ProjectFile } from './project-files.ts';
import { foldersAbove, packageTypeOf, Project, type ModuleFormat } from './project.ts';
import { provideRuntime } from './runtime-copy.ts';
import { DEFAULT_EXCLUDE, selector, type Globs } from './selection.ts';
import { TypeExports } from './type-exports.ts';

export interface InstrumentOptions extends Globs {
  project: string;
  /** Relative to the project. */
  outDir: string;
  /** What is included by default, if the project has such a folder. */
  srcDir: string;
}

export interface InstrumentReport {
  outDir: string;
  functions: number;
  files: number;
  /** The resolved settings, and what became of each file. */
  details: string[];
  /** The files that could not be written, each with the reason. */
  problems: string[];
}

const isWithin = (folder: string, file: string): boolean =>
  resolve(folder, pathFrom(folder, file).replace(/^\.\.(?:\/|$)/, '')) === file;

function commonFolder(files: string[], preferred: string | undefined): string {
  const candidates = [...(preferred === undefined ? [] : [preferred]), ...foldersAbove(files[0] ?? '')];
  return candidates.find((folder) => files.every((file) => isWithin(folder, file))) ?? '';
}

/** Says what the folder's `.js` files are, where the package around it says otherwise. */
function declareFormat(outDir: string, format: ModuleFormat): void {
  if ((packageTypeOf(join(outDir, 'index.js')) ?? 'commonjs') === format) return;
  writeFileSync(join(outDir, 'package.json'), `${JSON.stringify({ type: format })}\n`);
}

/** Node finds neither aliases nor files without their endings. */
function redirectImports(
  output: MagicString,
  { imports, format }: ProjectFile,
  pathTo: (target: string) => string,
): void {
  for (const { specifier, target, lacksAttributes } of imports) {
    const path = pathTo(target);
    const attributes = format === 'module' && lacksAttributes && path.endsWith('.json') ? ' with { type: "json" }' : '';
    output.update(
      specifier.start,
      specifier.end,
      JSON.stringify(path.startsWith('../') ? path : `./${path}`) + attributes,
    );
  }
}

export async function instrumentProject(options: InstrumentOptions): Promise<InstrumentReport> {
  const tsconfig = readTsconfig(options.project);
  const root = dirname(tsconfig.path);
  const outDir = resolve(root, options.outDir);
  if (isWithin(outDir, root)) throw new TraceError('--outDir holds the project itself. Choose a folder of its own.');
  const project = new Project(tsconfig);
  const { sources, assets, problems } = projectFiles(project, tsconfig, outDir);
  const files = [...sources.keys(), ...assets];
  if (files.some((file) => isWithin(outDir, file)))
    throw new TraceError('--outDir holds sources of the project. Choose a folder of its own.');
  if (sources.size === 0) throw new TraceError(problems[0] ?? `${options.project} lists no source files.`);

  const {
    include = [existsSync(join(root, options.srcDir)) ? `${options.srcDir}/**` : '**'],
    exclude = DEFAULT_EXCLUDE,
  } = options;
  const isSelected = selector(root, { include, exclude });
  const { rootDir } = tsconfig.config.compilerOptions ?? {};
  const base = commonFolder(files, rootDir && resolve(root, rootDir));
  const plain = [...sources].filter(([file]) => !/\.[cm][jt]s$/.test(file));
  const usual = plain.some(([, { format }]) => format === 'module') ? 'module' : 'commonjs';
  const outputOf = (file: string): string => {
    const path = join(outDir, pathFrom(base, file));
    const format = sources.get(file)?.format ?? usual;
    const marker = format === usual ? '$1' : format.charAt(0);
    return path.replace(/\.([cm]?)[jt]sx?$/, `.${marker}js`);
  };

  const details = Object.entries({ project: tsconfig.path, rootDir: base, outDir, include, exclude }).map(
    ([name, value]) => `${name}: ${[value].flat().join(' ')}`,
  );
  const report: InstrumentReport = { outDir, functions: 0, files: 0, details, problems };
  const typeExports = new TypeExports(project);
  for (const file of files) mkdirSync(dirname(outputOf(file)), { recursive: true });
  for (const file of assets) copyFileSync(file, outputOf(file));
  for (const [file, entry] of sources) {
    const { source, format } = entry;
    const target = outputOf(file);
    const instrumented = isSelected(file)
      ? instrumentSource(source, root, file, format === 'module' ? 'import' : 'require')
      : undefined;
    const output = instrumented?.output ?? new MagicString(source.text);
    redirectImports(output, entry, (imported) => pathFrom(dirname(target), outputOf(imported)));
    try {
      typeExports.mark(source, file, output);
      const { code, map } = compile(project, file, withSourceMap(output, file), format, 'external');
      writeFileSync(target, `${code}//# sourceMappingURL=${encodeURIComponent(basename(target))}.map\n`);
      writeFileSync(
        `${target}.map`,
        JSON.stringify({ ...(JSON.parse(map) as object), sources: [pathFrom(dirname(target), file)] }),
      );
    } catch (error) {
      problems.push(`${pathFrom(root, file)}: ${messageOf(error)}`);
      continue;
    }
    report.functions += instrumented?.functions ?? 0;
    report.files += instrumented?.functions ? 1 : 0;
    details.push(`${pathFrom(root, file)}: ${instrumented ? `${instrumented.functions} traced` : 'compiled only'}`);
    for (const reason of instrumented?.untraced ?? []) details.push(`  not traced: ${reason}`);
  }
  declareFormat(outDir, usual);
  await provideRuntime(outDir);
  return report;
}
