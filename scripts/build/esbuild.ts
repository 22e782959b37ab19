import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';
import type { Plugin } from 'rollup';

export const TARGET = 'es2022';

/** Overrides the page's encoding. A minifier cannot escape the text of tagged templates and regular expressions. */
export const BYTE_ORDER_MARK = '\uFEFF';

export function typescript(): Plugin {
  const assigning = readFileSync('tsconfig.json', 'utf8');
  // Only Lit's decorators need fields to be assigned in a constructor, which spells each private one twice.
  const defining = assigning.replace('"useDefineForClassFields": false', '"useDefineForClassFields": true');
  return {
    name: 'typescript',
    transform: (code, id) =>
      id.endsWith('.ts')
        ? transform(code, {
            loader: 'ts',
            target: TARGET,
            sourcefile: id,
            sourcemap: true,
            tsconfigRaw: code.includes('lit/decorators') ? assigning : defining,
          })
        : undefined,
  };
}
