import { transformSync } from 'esbuild';
import type { Plugin } from 'rollup';

const STAND_INS: [file: RegExp, code: string][] = [
  // It imports its own layout for a list that names none, and ours always names one.
  [/virtualizer[\\/]layouts[\\/]flow\.js$/, 'export const FlowLayout = undefined;'],
  // Our layout never asks it to scroll, so it only has to say where its scroller stands.
  [
    /virtualizer[\\/]ScrollerController\.js$/,
    `export class ScrollerController {
      correctingScrollError = false;
      constructor(_client, element = document.scrollingElement ?? document.documentElement) { this.element = element; }
      get scrollTop() { return this.element.scrollTop; }
      get scrollLeft() { return this.element.scrollLeft; }
      detach() {}
    }`,
  ],
];

/** Methods for its benchmark, for being the scroller, for scrolling and for `layoutComplete`: our lists use none. */
const UNUSED_METHODS = `startBenchmarking stopBenchmarking _getSizer element _scrollElementIntoView
  _checkScrollIntoViewTarget _correctScrollError layoutComplete _rejectLayoutCompletePromise _scheduleLayoutComplete
  _resolveLayoutCompletePromise _resetLayoutCompleteState`.split(/\s+/);

/** The method keeps its lines, so that the source map stays true. */
function emptied(source: string, name: string): string {
  const body = new RegExp(`(?<=^ {4}(?:get )?${name}\\(\\w*\\) \\{\\n)[^]*?(?=^ {4}\\})`, 'm');
  if (!body.test(source)) throw new Error(`The virtualizer has no method ${name} any more`);
  return source.replace(body, (code) => code.replace(/.+/g, ''));
}

/** Takes from the virtualizer what a bundle does not need. */
export function smallVirtualizer(): Plugin {
  return {
    name: 'small-virtualizer',
    load: (id) => STAND_INS.find(([file]) => file.test(id))?.[1] ?? null,
    // It keeps its private members to itself, under long names that a minifier would leave alone.
    transform(source, id): { code: string; map: string } | undefined {
      if (!/virtualizer[\\/]Virtualizer\.js$/.test(id)) return undefined;
      const result = transformSync(UNUSED_METHODS.reduce(emptied, source), {
        mangleProps: /^_/,
        sourcefile: id,
        sourcemap: true,
      });
      return { code: result.code, map: result.map };
    },
  };
}
