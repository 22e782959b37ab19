// What the hooks for `import` and for `require` share: which files they take, and what they make of each.
import MagicString from 'magic-string';
import { exposeSource } from '../replay/expose-source.ts';
import { compile, withSourceMap } from './compile.ts';
import { instrumentSource, pathFrom } from './instrument-source.ts';
import { needsCompiling, Project, type ModuleFormat } from './project.ts';
import { isInPackage, isSourceFile, selector, type Globs } from './selection.ts';
import { SourceFile } from './syntax.ts';
import { TypeExports } from './type-exports.ts';

export interface LoaderSettings extends Globs {
  /** To record calls, or to open modules up so that a call can be made again. */
  purpose: 'trace' | 'replay';
  root: string;
}

export class Loader {
  readonly project = new Project();
  readonly #typeExports = new TypeExports(this.project);
  readonly #settings: LoaderSettings;
  readonly #isSelected: (file: string) => boolean;
  #latest: { file: string; source: SourceFile } | undefined;

  constructor(settings: LoaderSettings) {
    const { purpose, root } = settings;
    this.#settings = settings;
    this.#isSelected =
      purpose === 'trace'
        ? selector(root, settings)
        : (file) => isSourceFile(file) && !isInPackage(pathFrom(root, file));
  }

  takes(file: string): boolean {
    return needsCompiling(file) || this.#isSelected(file);
  }

  formatOf(file: string): ModuleFormat {
    return this.project.formatOf(file, () => this.#read(file));
  }

  /** Starts from the file, not from what another hook has made of it, so that ids name the places in the source. */
  load(file: string, format: ModuleFormat): string {
    const output = this.#edit(file);
    if (format === 'module') this.#typeExports.mark(this.#read(file), file, output);
    const code = withSourceMap(output, file);
    this.#latest = undefined;
    return needsCompiling(file) ? compile(this.project, file, code, format, 'inline').code : code;
  }

  #edit(file: string): MagicString {
    const { purpose, root } = this.#settings;
    const source = this.#read(file);
    if (!this.#isSelected(file)) return new MagicString(source.text);
    return purpose === 'trace' ? instrumentSource(source, root, file, 'global').output : exposeSource(source, file);
  }

  #read(file: string): SourceFile {
    if (this.#latest?.file !== file) this.#latest = { file, source: SourceFile.read(file) };
    return this.#latest.source;
  }
}
