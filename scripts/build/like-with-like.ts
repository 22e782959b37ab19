import { relative, resolve } from 'node:path';
import type { Plugin, PluginContext } from 'rollup';

const ORDER = '\0like-with-like';

/** Every entry imports this first, whichever of them Rollup starts from. */
const FIRST = resolve('components/internal/define.ts');

/** In the order in which they are to stand. None of these registers an element, so the order changes no behaviour. */
const KINDS = [
  /node_modules\/lucide\//,
  /node_modules\/@?lit/,
  /^components\/.*(?:styles|theme)\.ts$/,
  /^src\/redact\//,
  /^src\/formats\/.*\/detect\.ts$/,
  /^src\/formats\//,
  /^src\/(?:json|model)\//,
  /^src\/read\//,
  /^src\/sources\//,
  /^src\/view\//,
  /^src\//,
  /^components\/internal\//,
];

/** The modules that an entry brings into its own file. */
async function modulesOf(context: PluginContext, entry: string, inlinesDynamic: boolean): Promise<string[]> {
  const ids = new Set([entry]);
  for (const id of ids) {
    const info = await context.load({ id, resolveDependencies: true });
    const imports = [...info.importedIdResolutions, ...(inlinesDynamic ? info.dynamicallyImportedIdResolutions : [])];
    for (const each of imports) if (!each.external && !each.id.startsWith('\0')) ids.add(each.id);
  }
  return [...ids];
}

/** Gzip looks back only 32 kB, so modules that resemble each other cost less side by side. */
export function likeWithLike(entry: string, { inlinesDynamic = false } = {}): Plugin {
  return {
    name: 'like-with-like',
    resolveId: (id) => (id === ORDER ? id : null),
    transform: (code, id) => (id === FIRST ? { code: `import '${ORDER}';${code}`, map: null } : null),
    async load(id): Promise<string | null> {
      if (id !== ORDER) return null;
      const ids = (await modulesOf(this, resolve(entry), inlinesDynamic)).filter((each) => each !== FIRST);
      return KINDS.flatMap((kind) => ids.filter((each) => kind.test(relative('.', each).replaceAll('\\', '/'))))
        .map((each) => `import ${JSON.stringify(each)};`)
        .join('');
    },
  };
}
