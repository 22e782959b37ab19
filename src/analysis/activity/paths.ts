// Paths in a log belong to another machine, so they are only ever compared as text.

const ROOT = /^(?:[A-Za-z]:\/|\/|~(?:\/|$))/;
const HOME = /^(?:\/root|(?:[A-Za-z]:)?\/(?:home|Users)\/[^/]+)(?=\/|$)/;
const TEMPORARY = /^(?:(?:\/private)?\/(?:tmp|var\/(?:tmp|folders))|.*\/AppData\/Local\/Temp)(?:\/|$)/;
const UNTIDY = /(?:^|\/)\.{1,2}(?:\/|$)|\/\/|.\/$/;

/** The folder of a program on another machine, or in a container. */
export const ELSEWHERE = '$REMOTE';

export const isAbsolute = (path: string): boolean => ROOT.test(path);

export const isTemporary = (path: string): boolean => TEMPORARY.test(path);

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** `path` as seen from `folder`, with forward slashes and no `.` or `..` that can be avoided. */
export function joinPath(folder: string, path: string): string {
  const slashed = path.includes('\\') ? path.replaceAll('\\', '/') : path;
  const whole = folder === '' || isAbsolute(slashed) ? slashed : `${folder}/${slashed}`;
  // A URL stays as it is, or the password in it would no longer be known for one.
  if (!UNTIDY.test(whole) || /\w\w:\/\//.test(whole)) return whole;
  const root = ROOT.exec(whole)?.[0] ?? '';
  const names: string[] = [];
  for (const name of whole.slice(root.length).split('/')) {
    if (name === '' || name === '.') continue;
    if (name !== '..') names.push(name);
    else if (names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (root === '' || root.startsWith('~')) names.push(name);
  }
  return root + names.join('/');
}

/** Whether `path` is `folder` or lies in it. The empty folder holds every relative path that does not climb. */
export function isWithin(folder: string, path: string): boolean {
  if (folder === '') return !isAbsolute(path) && !isWithin('..', path);
  const start = path.slice(0, folder.length);
  const starts = start === folder || (folder[1] === ':' && start.toLowerCase() === folder.toLowerCase());
  return starts && (path.length === folder.length || path[folder.length] === '/' || folder.endsWith('/'));
}

/** The one spelling of a file: relative to the working directory if it is inside, and otherwise absolute. */
export function locate(cwd: string | undefined, path: string): string {
  if (cwd === undefined) return joinPath('', path);
  const expanded = /^~(?:\/|$)/.test(path) ? (HOME.exec(cwd)?.[0] ?? '~') + path.slice(1) : path;
  const whole = joinPath(cwd, expanded);
  return isWithin(cwd, whole) ? whole.slice(cwd.length).replace(/^\//, '') : whole;
}
