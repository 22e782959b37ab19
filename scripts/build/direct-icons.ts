import { readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'rollup';

const INDEX = realpathSync('node_modules/lucide/dist/esm/lucide.mjs');

function iconFiles(): Map<string, string> {
  const lines = readFileSync(INDEX, 'utf8').matchAll(/^export \{(.*)\} from '(\.\/icons\/.*)';$/gm);
  return new Map(
    [...lines].flatMap(([, names = '', file = '']) =>
      [...names.matchAll(/default as (\w+)/g)].map(([, name = '']) => [name, resolve(INDEX, '..', file)] as const),
    ),
  );
}

/**
 * Imports each icon from its own file. Through Lucide's index, a build reads every icon there is, and all that any
 * element uses end up in one chunk. It comes after the TypeScript plugin, which removes imports of types.
 */
export function directIcons(): Plugin {
  const files = iconFiles();
  return {
    name: 'direct-icons',
    transform(source, id): { code: string; map: null } | undefined {
      if (!id.endsWith('.ts')) return undefined;
      const code = source.replace(/^import \{([^}]*)\} from "lucide";/gm, (_statement, list: string) =>
        // Line breaks stay where they are, for the source map.
        list.replace(/(\w+)(?: as (\w+))?,?/g, (_item, name: string, local: string | undefined) => {
          const file = files.get(name) ?? this.error(`Lucide has no icon ${name}.`);
          return `import ${local ?? name} from ${JSON.stringify(file)};`;
        }),
      );
      return { code, map: null };
    },
  };
}
