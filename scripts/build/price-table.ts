import { runInNewContext } from 'node:vm';
import type { Plugin, TransformResult } from 'rollup';

const PRICE_TABLE = /genai-prices[\\/]dist[\\/]index\.js$/;

/** The package indexes its units as it loads. These make that quicker, and a version that they do not match only slower. */
const SHORTCUTS: readonly [RegExp, string][] = [
  // Names are sorted only to make a key of them, for which any order will do, and a collator is slow to start.
  [/(JSON\.stringify\(Object\.entries\(\w+\)\.sort\(.*=> )(\w+)\.localeCompare\((\w+)\)/, '$1$2 < $3 ? -1 : 1'],
  // The same comparison, made for each pair of units, without an array for each field.
  [
    /return Object\.entries\((\w+\.dimensions)\)\.every\(\(\[(\w+), (\w+)\]\) => (\w+\.dimensions)\[\2\] === \3\);/,
    'for (const $2 in $1) if ($4[$2] !== $1[$2]) return false; return true;',
  ],
];

/**
 * For a CommonJS build. Nearly all of the package is one list of providers, and compiling it takes longer than the rest
 * of `stats`. Each provider's models go to a JSON file, which is read when they are first looked at.
 */
export function splitPriceTable(): Plugin {
  return {
    name: 'split-price-table',
    transform(code, id): TransformResult {
      if (!PRICE_TABLE.test(id)) return null;
      const [first] = this.parse(code).body;
      const list = first?.type === 'VariableDeclaration' ? first.declarations[0]?.init : undefined;
      if (list?.type !== 'ArrayExpression') this.error('The package no longer opens with its list of providers.');
      const { start, end } = list as unknown as { start: number; end: number };
      const providers = runInNewContext(code.slice(start, end)) as { id: string; models: unknown[] }[];
      const entries = providers.map(({ models, ...provider }) => {
        const fileName = `prices/${provider.id}.json`;
        this.emitFile({ type: 'asset', fileName, source: JSON.stringify(models) });
        // Extractors find the usage in a provider's replies, which the readers do themselves.
        const fields = JSON.stringify(provider, (key, value: unknown) => (key === 'extractors' ? undefined : value));
        return `{ ${fields.slice(1, -1)}, get models() { return require('./${fileName}'); } }`;
      });
      const rest = SHORTCUTS.reduce((text, [from, to]) => text.replace(from, to), code.slice(end));
      return { code: `${code.slice(0, start)}[${entries.join(',\n')}]${rest}`, map: { mappings: '' } };
    },
  };
}
