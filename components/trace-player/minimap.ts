import { html, svg, type TemplateResult } from 'lit';
import type { EventKey } from '../../src/model/events.ts';
import type { Timeline } from '../../src/view/replay/timeline.ts';
import { markOf } from '../internal/marks.ts';

/** In pixels, roughly: the track's own width is not measured. */
const BAR_PITCH = 5;
const WIDEST_BAR = 14;
/** Of 28 units of height, the top is for findings and the bottom for matches. Only an error's bar is full height. */
const BASE = 23;
const FULL = 17;
const LOWEST = 3;
const TALLEST = 12;

export interface Marked {
  findings: readonly EventKey[];
  matches: readonly EventKey[];
}

/** The whole run as bars: one for each step or group of steps, coloured by who acted and as tall as it took long. */
export function renderMinimap(timeline: Timeline, { findings, matches }: Marked, width: number): TemplateResult {
  const { length, run, isTimed } = timeline;
  const count = Math.min(length, Math.ceil(width / BAR_PITCH));
  const gap = Math.max(Math.min(0.3, (1.5 * count) / width), 1 - (WIDEST_BAR * count) / width);
  const barsOf = (keys: readonly EventKey[]): Set<number> => {
    const bars = new Set<number>();
    for (const key of keys) {
      const cursor = timeline.endOf(key);
      if (cursor > 0 && cursor <= length) bars.add(Math.ceil((cursor * count) / length) - 1);
    }
    return bars;
  };
  const cursorAfter = (bar: number): number => Math.floor(((bar + 1) * length) / count);
  const box = (bar: number, bottom: number, height: number): string =>
    `M${bar + gap / 2} ${bottom}h${1 - gap}v${-height}h${gap - 1}z`;

  const bars = Array.from({ length: count }, (_, bar) => {
    const cursor = cursorAfter(bar);
    const event = run.events[timeline.stepAt(cursor)?.key ?? -1];
    const size = event !== undefined && 'text' in event ? event.text.length : 0;
    const tone = event === undefined ? 'neutral' : markOf({ ...event, isError: false }).tone;
    return {
      tone,
      weight: Math.cbrt(isTimed ? timeline.timeAt(cursor) - timeline.timeAt(cursorAfter(bar - 1)) : size),
    };
  });
  const most = Math.max(...bars.map(({ weight }) => weight)) || 1;
  const errors = barsOf(run.errors);
  const paths = new Map<string, string>();
  for (const [bar, { tone, weight }] of bars.entries()) {
    const [name, height] = errors.has(bar) ? ['error', FULL] : [tone, LOWEST + ((TALLEST - LOWEST) * weight) / most];
    paths.set(name, (paths.get(name) ?? '') + box(bar, BASE, height));
  }
  paths.set('found', Array.from(barsOf(findings), (bar) => `M${bar + 0.5} 2.5h.001`).join(''));
  paths.set('matched', Array.from(barsOf(matches), (bar) => box(bar, 28, 3)).join(''));
  return html`<svg viewBox="0 0 ${count} 28" preserveAspectRatio="none" aria-hidden="true">
    ${Array.from(paths, ([name, outline]) => svg`<path class=${name} d=${outline}></path>`)}
  </svg>`;
}
