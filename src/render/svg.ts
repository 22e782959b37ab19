import { runsOf, type TraceOrConversation } from '../analysis/runs.ts';
import { stats, statsLine } from '../analysis/stats.ts';
import type * as Mermaid from '../lazy/mermaid.ts';
import { TraceError } from '../model/error.ts';
import { formatInteger } from '../view/quantities.ts';
import { shortLine } from './mermaid-label.ts';
import { mermaidDiagrams } from './mermaid.ts';
import type { DiagramOptions } from './options.ts';
import { escapeXml } from './xml.ts';

/** At this size the picture is 10 MB and most of a million pixels tall. */
export const MAX_SVG_EVENTS = 20_000;

const SUMMARY = { length: 200, height: 32, margin: 16, characterWidth: 7.3 };

/** A drawing as an element of a larger picture, `top` pixels down. */
function placed({ svg, width, height }: Mermaid.Drawing, top: number): string {
  const rootTag = svg.slice(0, svg.indexOf('>') + 1);
  const kept = rootTag.match(/ (?:viewBox|font-family|font-size)="[^"]*"/g)?.join('') ?? '';
  return `<svg y="${top}" width="${width}" height="${height}"${kept}>${svg.slice(rootTag.length)}`;
}

/** A conversation or trace as one standalone picture, drawn by Mermaid, which is loaded on first use. */
export async function toSvg(input: TraceOrConversation, options: DiagramOptions = {}): Promise<string> {
  const count = runsOf(input).reduce((sum, { events }) => sum + events.length, 0);
  if (count > MAX_SVG_EVENTS) {
    throw new TraceError(
      `The trace has ${formatInteger(count)} events, and an SVG holds at most ${formatInteger(MAX_SVG_EVENTS)}. Use the Mermaid or text format.`,
    );
  }
  const { drawDiagram } = await import('../lazy/mermaid.ts');
  const elements: string[] = [];
  let width = 0;
  let height = 0;
  if (options.stats) {
    const summary = shortLine(statsLine(stats(input, options)), SUMMARY.length);
    elements.push(
      `<text x="${SUMMARY.margin}" y="22" font-family="monospace" font-size="12">${escapeXml(summary)}</text>`,
    );
    width = Math.ceil(2 * SUMMARY.margin + summary.length * SUMMARY.characterWidth);
    height = SUMMARY.height;
  }
  for (const source of mermaidDiagrams(input, { ...options, stats: false })) {
    const drawing = await drawDiagram(`diagram-${elements.length}`, source);
    elements.push(placed(drawing, height));
    width = Math.max(width, drawing.width);
    height += drawing.height;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" aria-label="Sequence diagram of an agent trace">`,
    // Dark text needs its own ground on a dark page.
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...elements,
    '</svg>',
  ].join('\n');
}
