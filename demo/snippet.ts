import { create } from './dom.ts';

/** The element behind each of the viewer's tabs. */
const VIEW_TAGS: Partial<Record<string, string>> = {
  sequence: 'trace-sequence',
  transcript: 'trace-transcript',
  waterfall: 'trace-waterfall',
  attempts: 'attempt-timeline',
  compare: 'trace-diff',
  findings: 'trace-findings',
  terminal: 'trace-terminal',
  files: 'trace-files',
};

export interface Embed {
  src: string;
  run: string | undefined;
  view: string;
  theme: string | undefined;
  /** The view's own element, in place of the whole viewer. */
  isAlone: boolean;
}

function markup(tag: string, attributes: Record<string, string | undefined>): (Node | string)[] {
  const name = (): Node => create('span', { className: 'tag' }, tag);
  const written = Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const escaped = value.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
    return [` ${key}=`, create('span', { className: 'value' }, `"${escaped}"`)];
  });
  return ['<', name(), ...written, '></', name(), '>'];
}

/** Two lines of HTML, highlighted, that show the same in another page. */
export function snippetOf({ src, run, view, theme, isAlone }: Embed): (Node | string)[] {
  const tag = isAlone ? VIEW_TAGS[view] : undefined;
  return [
    ...markup('script', { src: new URL('traceglass.js', location.href).href }),
    '\n',
    ...markup(tag ?? 'trace-viewer', { src, run, view: tag ? undefined : view, theme }),
  ];
}
