import picomatch from 'picomatch';
import { pathFrom } from './instrument-source.ts';

export interface Globs {
  /** Relative to the root. */
  include?: string[];
  /** In place of the default, which is tests and configuration files. */
  exclude?: string[];
}

export const DEFAULT_EXCLUDE = ['**/{__test__,__tests__}/**', '**/*.{test,spec,config,generated}.*'];

export function isSourceFile(file: string): boolean {
  return /\.(?:[cm]?[jt]s|[jt]sx)$/.test(file) && !/\.d\.[cm]?ts$/.test(file);
}

export function isInPackage(path: string): boolean {
  return path.split(/[\\/]/).includes('node_modules');
}

/** Which files to instrument. An installed package is among them only if a glob names `node_modules`. */
export function selector(
  root: string,
  { include = ['**'], exclude = DEFAULT_EXCLUDE }: Globs,
): (file: string) => boolean {
  const matcher = (globs: string[]): ((path: string) => boolean) =>
    picomatch(
      globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]),
      { dot: true },
    );
  const [isIncluded, isPackageIncluded, isExcluded] = [
    matcher(include),
    matcher(include.filter(isInPackage)),
    matcher(exclude),
  ];
  return (file) => {
    const path = pathFrom(root, file);
    return isSourceFile(path) && (isInPackage(path) ? isPackageIncluded(path) : isIncluded(path)) && !isExcluded(path);
  };
}
