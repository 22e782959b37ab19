// The hooks for `import`. Node runs them on a thread of their own.
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Loader, type LoaderSettings } from './loader.ts';
import { needsCompiling } from './project.ts';

let loader: Loader;
const entries = new Set<string>();

const fileAt = (url: string | undefined): string | undefined =>
  url?.startsWith('file:') ? fileURLToPath(url) : undefined;

export const initialize: InitializeHook<LoaderSettings> = (settings) => {
  loader = new Loader(settings);
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const importer = fileAt(context.parentURL);
  const meant =
    importer !== undefined && needsCompiling(importer) ? loader.project.resolve(specifier, importer) : undefined;
  const resolved = await next(meant === undefined ? specifier : pathToFileURL(meant).href, context);
  if (context.parentURL === undefined) entries.add(resolved.url);
  // TypeScript lets JSON be imported without saying so.
  return meant?.endsWith('.json') ? { ...resolved, importAttributes: { type: 'json' } } : resolved;
};

export const load: LoadHook = async (url, context, next) => {
  const file = fileAt(url);
  if (file === undefined || !loader.takes(file)) return next(url, context);
  const format = loader.formatOf(file);
  if (format === 'module') return { format, source: loader.load(file, format), shortCircuit: true };
  // Without a source, CommonJS goes on to the hook for `require`. But Node finds named exports only in JavaScript.
  const needsSource = needsCompiling(file) && !entries.has(url);
  return { format, source: needsSource ? loader.load(file, format) : undefined, shortCircuit: true };
};
