// The functions and classes of the traced program, as its sources have them now.
import { join, resolve } from 'node:path';
import { messageOf } from '../../model/error.ts';
import { entryOf } from '../../model/maps.ts';
import { foldersAbove, isFile } from '../instrument/project.ts';
import { survey, type SurveyedFunction } from '../instrument/survey.ts';
import { SourceFile } from '../instrument/syntax.ts';
import { pathOf, type Recording } from './recording.ts';
import { Skip } from './skip.ts';

interface Contents {
  functions: SurveyedFunction[];
  classes: string[];
}

/** The root that the trace names or, if it has moved, the nearest folder that has the file. */
export function findRoot({ roots, folder }: Recording, file: string): string | undefined {
  const candidates = [...roots, ...foldersAbove(join(folder, 'trace')), ...foldersAbove(resolve('trace'))];
  return candidates.find((root) => isFile(resolve(root, file)));
}

export class Sources {
  readonly root: string;
  readonly #files = new Map<string, Contents | string>();
  readonly #functions = new Map<string, SurveyedFunction>();

  constructor(root: string) {
    this.root = root;
  }

  #contentsOf(file: string): Contents {
    const contents = entryOf(this.#files, file, () => {
      if (!isFile(resolve(this.root, file))) return `${file} is not in ${this.root}`;
      try {
        const { functions, classes } = survey(SourceFile.read(resolve(this.root, file)));
        return {
          functions: [...functions.values()],
          classes: [...classes.values()].flatMap(({ name, isTopLevel }) => (isTopLevel ? name : [])),
        };
      } catch (error) {
        return messageOf(error);
      }
    });
    if (typeof contents === 'string') throw new Skip(contents);
    return contents;
  }

  /** By its position or, once that has changed, by a name that only it has. */
  functionOf(fnId: string): SurveyedFunction {
    return entryOf(this.#functions, fnId, () => {
      const file = pathOf(fnId);
      const id = fnId.slice(file.length + 1);
      const name = id.slice(0, id.lastIndexOf('#') + 1);
      const named = this.#contentsOf(file).functions.filter((surveyed) => surveyed.id.startsWith(name));
      const found = named.find((surveyed) => surveyed.id === id) ?? (named.length === 1 ? named[0] : undefined);
      if (found === undefined) throw new Skip(`${file} has changed, and ${fnId} is no longer there`);
      return found;
    });
  }

  /** Whether it is declared outside every function, and so exists once its file is loaded. */
  hasClass(file: string, name: string): boolean {
    return this.#contentsOf(file).classes.filter((other) => other === name).length === 1;
  }

  functionWithKey(file: string, key: string): SurveyedFunction | undefined {
    return this.#contentsOf(file).functions.find((surveyed) => surveyed.key === key);
  }
}
