import { inNameOrder } from '../read/name-order.ts';
import { plural } from '../view/quantities.ts';
import { pump, type Source } from './source.ts';

function nameOf(file: Blob): string {
  return file instanceof File ? file.webkitRelativePath || file.name : 'the file';
}

/** One file, or several that make one trace. */
export function fileSource(files: readonly Blob[]): Source {
  const sorted = inNameOrder(files, nameOf);
  return {
    label: files.length === 1 && files[0] ? nameOf(files[0]) : plural(files.length, 'file'),
    live: false,
    canStop: true,
    async read(sink, signal) {
      sink.opened(files.reduce((size, file) => size + file.size, 0));
      for (const file of sorted) {
        if (files.length > 1) await sink.nextFile(nameOf(file));
        await pump(file.stream(), sink, signal);
      }
    },
  };
}

/** The files in a `File`, a `FileList` or an array of files; undefined for any other value. */
export function filesIn(data: unknown): Blob[] | undefined {
  if (data instanceof Blob) return [data];
  if (data instanceof FileList) return [...data];
  return Array.isArray(data) && data[0] instanceof Blob ? (data as Blob[]) : undefined;
}
