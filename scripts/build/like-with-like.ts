import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'rollup';

/** In the order in which they are to stand. None has a side effect. */
const KINDS = [/^components\/.*(?:styles|theme)\.ts$/, /^src\/formats\/.*\/detect\.ts$/];

/** Gzip looks back only 32 kB, so files that resemble each other cost less side by side. */
export function likeWithLike(entry: string): Plugin {
  return {
    name: 'like-with-like',
    transform(code, id): { code: string; map: null } | undefined {
      if (id !== resolve(entry)) return undefined;
      const files = ['components', 'src']
        .flatMap((folder) =>
          readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => `${folder}/${path}`),
        )
        .map((path) => path.replaceAll('\\', '/'))
        .sort();
      const imports = KINDS.flatMap((kind) => files.filter((path) => kind.test(path)));
      return { code: imports.map((path) => `import ${JSON.stringify(resolve(path))};`).join('') + code, map: null };
    },
  };
}
