// The files that `tsc` would compile for a tsconfig: those it lists, and those that they import.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createFilesMatcher, parseTsconfig, type TsConfigResult } from 'get-tsconfig';
import { globSync } from 'tinyglobby';
import { messageOf, TraceError } from '../../model/error.ts';
import { importsOf, type Import } from './imports.ts';
import { pathFrom } from './instrument-source.ts';
import { isFile, isTypeScript, type ModuleFormat, type Project } from './project.ts';
import { isInPackage, isSourceFile } from './selection.ts';
import { SourceFile } from './syntax.ts';

export interface ProjectFile {
  source: SourceFile;
  format: ModuleFormat;
  imports: (Import & { target: string })[];
}

export interface ProjectFiles {
  sources: Map<string, ProjectFile>;
  /** JSON and whatever else is imported and only needs copying. */
  assets: Set<string>;
  problems: string[];
}

/** Takes the file, or its folder. */
export function readTsconfig(given: string): TsConfigResult {
  const path = isFile(given) ? resolve(given) : resolve(given, 'tsconfig.json');
  if (!existsSync(path)) throw new TraceError(`There is no tsconfig at ${given}. Name one with --project.`);
  try {
    return { path, config: parseTsconfig(path) };
  } catch (error) {
    throw new TraceError(`Cannot read ${given}: ${messageOf(error)}`);
  }
}

function listedFiles(tsconfig: TsConfigResult, outDir: string): string[] {
  const root = dirname(tsconfig.path);
  const { files = [], include = [] } = tsconfig.config;
  const outside = include.filter((glob) => glob.startsWith('..')).flatMap((glob) => [glob, `${glob}/**`]);
  const matches = createFilesMatcher(tsconfig);
  const found = globSync(['**', ...outside], { cwd: root, ignore: ['**/node_modules'] }).map((path) =>
    join(root, path),
  );
  const isOutput = (file: string): boolean => !isTypeScript(file) && !pathFrom(outDir, file).startsWith('../');
  const listed = found.filter((file) => !isOutput(file) && matches(file));
  return [...files.map((path) => resolve(root, path)), ...listed.sort()].filter(isSourceFile);
}

export function projectFiles(project: Project, tsconfig: TsConfigResult, outDir: string): ProjectFiles {
  const result: ProjectFiles = { sources: new Map(), assets: new Set(), problems: [] };
  const pending = new Set(listedFiles(tsconfig, outDir));
  for (const file of pending) {
    try {
      const source = SourceFile.read(file);
      const imports = importsOf(source).flatMap((found) => {
        const target = project.resolve(found.specifier.value, file);
        return target === undefined || isInPackage(pathFrom(dirname(tsconfig.path), target))
          ? []
          : { ...found, target };
      });
      for (const { target } of imports) (isSourceFile(target) ? pending : result.assets).add(target);
      result.sources.set(file, { source, format: project.formatOf(file, () => source), imports });
    } catch (error) {
      result.problems.push(messageOf(error));
    }
  }
  return result;
}
