import type { Note } from '../../formats/libtrace/notes.ts';

export const { stringify } = JSON;

/** superjson refuses to follow a path through one of these keys. */
const REFUSED_PATH = /(?:^|\.)(?:__proto__|constructor|prototype)(?:\.|$)/;

/** Nearly every line has one of these, and most have nothing else, so they are spelled out in advance. */
const ABSENT = {
  thisArg: ',"thisArg":["undefined"]',
  value: ',"outcome.value":["undefined"]',
  error: ',"outcome.error":["undefined"]',
};
const NO_THIS = '},"meta":{"values":{"thisArg":["undefined"]},"v":1}}\n';
const NO_ERROR = '},"meta":{"values":{"outcome.error":["undefined"]},"v":1}}\n';

/** Collects the `meta` of one line: superjson's annotations, and in `notes` what those cannot say. */
export class Annotations {
  /** Each entry starts with a comma. */
  #values = '';
  #notes = '';
  #repeats: Map<string, string[]> | undefined;
  /** Paths inside a Map, Set or Error count from there. */
  #base = 0;

  /** Tags a member of the line that is undefined. */
  absent(member: keyof typeof ABSENT): void {
    this.#values += ABSENT[member];
  }

  note(...note: Note): void {
    this.#notes += `,${stringify(note)}`;
  }

  tag(path: string, tag: string | string[], inner = ''): void {
    if (REFUSED_PATH.test(path)) return this.note(path, 'tag', tag);
    const children = inner === '' ? '' : `,{${inner.slice(1)}}`;
    this.#values += `,${stringify(path.slice(this.#base))}:[${stringify(tag)}${children}]`;
  }

  /** Tags a container, whose contents `write` encodes. */
  within(path: string, tag: string, write: () => string): string {
    const outer = this.#values;
    const base = this.#base;
    this.#values = '';
    this.#base = path.length + 1;
    const json = write();
    const inner = this.#values;
    this.#values = outer;
    this.#base = base;
    this.tag(path, tag, inner);
    return json;
  }

  repeat(path: string, original: string, isReachable: boolean): void {
    if (!isReachable || REFUSED_PATH.test(path) || REFUSED_PATH.test(original))
      return this.note(path, 'same', original);
    const paths = (this.#repeats ??= new Map<string, string[]>()).get(original);
    if (paths === undefined) this.#repeats.set(original, [path]);
    else paths.push(path);
  }

  /** The brace that closes `json`, and all that follows it. */
  endOfLine(): string {
    if (this.#repeats === undefined && this.#notes === '') {
      if (this.#values === ABSENT.thisArg) return NO_THIS;
      if (this.#values === ABSENT.error) return NO_ERROR;
    }
    let members = this.#values === '' ? '' : `"values":{${this.#values.slice(1)}},`;
    if (this.#repeats) members += `"referentialEqualities":${stringify(Object.fromEntries(this.#repeats))},`;
    if (this.#notes !== '') members += `"notes":[${this.#notes.slice(1)}],`;
    return members === '' ? '}}\n' : `},"meta":{${members}"v":1}}\n`;
  }
}
