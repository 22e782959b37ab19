import { relative } from 'node:path';
import MagicString from 'magic-string';
import { MODULE, ProbeWriter } from './probes.ts';
import { survey } from './survey.ts';
import type { SourceFile } from './syntax.ts';

export const RUNTIME = 'traceglass/runtime';

/** How the code gets at the runtime. The module hook has loaded it already. */
export type Linkage = 'import' | 'require' | 'global';

const LINKS = { import: '__tg', require: `require("${RUNTIME}")`, global: 'globalThis.__traceglass' };

export interface Instrumented {
  output: MagicString;
  functions: number;
  untraced: string[];
}

/** With forward slashes on every system, as ids and globs have them. */
export function pathFrom(root: string, file: string): string {
  return relative(root, file).replaceAll('\\', '/');
}

/** The source with its probes, still in its own language. */
export function instrumentSource(source: SourceFile, root: string, file: string, linkage: Linkage): Instrumented {
  const output = new MagicString(source.text);
  const { body } = source.parsed.program;
  if (body.some((node) => node.type === 'FunctionDeclaration' && node.id?.name === MODULE))
    return { output, functions: 0, untraced: ['it is instrumented already'] };
  const surveyed = survey(source);
  if (surveyed.functions.size + surveyed.classes.size === 0) return { output, functions: 0, untraced: [] };
  if (linkage === 'import') output.appendLeft(source.afterPrologue(body, 0), `;import * as __tg from "${RUNTIME}";`);
  const { sites, untraced } = new ProbeWriter(source, surveyed, output);
  const facts = JSON.stringify([root, pathFrom(root, file), sites]).slice(1, -1);
  output.append(
    `\n;var __tgTraced; function ${MODULE}() { return __tgTraced ??= ${LINKS[linkage]}.traceModule(${facts}); }\n`,
  );
  return { output, functions: sites.length, untraced };
}
