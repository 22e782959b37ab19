import type { ViewState } from '../../src/view/view-state.ts';

const FIELDS = ['run', 'view', 'event', 'anchor', 'filter', 'cursor', 'compared', 'service'] as const;

/** The view that a fragment such as `#run=a&event=4` describes. What makes no sense is undefined. */
export function viewIn(fragment: string): ViewState {
  const parameters = new URLSearchParams(fragment.slice(1));
  const text = (name: string): string | undefined => parameters.get(name) || undefined;
  const integer = (name: string, least: number): number | undefined => {
    const value = /^-?\d{1,9}$/.test(text(name) ?? '') ? Number(text(name)) : NaN;
    return value >= least ? value : undefined;
  };
  return {
    run: text('run'),
    service: text('service'),
    view: text('view'),
    event: integer('event', -1),
    anchor: integer('anchor', -1),
    filter: text('filter'),
    cursor: integer('cursor', 0),
    compared: parameters.has('compared') ? parameters.getAll('compared') : undefined,
  };
}

/** A fragment that describes a view. The page's own parameters in `fragment` stay as they are written. */
export function withView(fragment: string, view: ViewState): string {
  const own = new URLSearchParams();
  for (const name of FIELDS)
    for (const value of [view[name] ?? []].flat()) if (value !== '') own.append(name, String(value));
  const pieces = fragment.slice(1).split('&');
  const foreign = pieces.filter((piece) => piece !== '' && !FIELDS.some((name) => piece.startsWith(`${name}=`)));
  // A colon is legal there, and a query is easier to read with it.
  const joined = [...foreign, String(own).replaceAll('%3A', ':')].filter(Boolean).join('&');
  return joined && `#${joined}`;
}
