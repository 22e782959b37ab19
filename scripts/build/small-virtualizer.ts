import { transformSync } from 'esbuild';
import type { Plugin } from 'rollup';

/** Takes from the virtualizer what a bundle does not need. */
export function smallVirtualizer(): Plugin {
  let mangleCache: Record<string, string | false> = {};
  return {
    name: 'small-virtualizer',
    // It imports its own layout for a list that names none, and ours always names one.
    load: (id) => (/virtualizer[\\/]layouts[\\/]flow\.js$/.test(id) ? 'export const FlowLayout = undefined;' : null),
    // These two keep their private members to themselves, under long names that a minifier would leave alone.
    transform(source, id): { code: string; map: string } | undefined {
      if (!/virtualizer[\\/](?:Virtualizer|ScrollerController)\.js$/.test(id)) return undefined;
      const result = transformSync(source, { mangleProps: /^_/, mangleCache, sourcefile: id, sourcemap: true });
      mangleCache = result.mangleCache;
      return { code: result.code, map: result.map };
    },
  };
}
