import { html, nothing, type TemplateResult } from 'lit';
import type { EventKey, TraceEvent } from '../../src/model/events.ts';
import { labelOf, titleOf } from '../../src/view/labels.ts';
import { plural } from '../../src/view/quantities.ts';
import { icon } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import { markOf } from '../internal/marks.ts';

const LISTED = 20;

/** A line for each of the first few events, which selects it. */
export function eventLinks(all: readonly TraceEvent[], lens: Lens, choose: (key: EventKey) => void): TemplateResult {
  const events = all.filter(({ key }) => lens.happened(key));
  const links = events.slice(0, LISTED).map((listed) => {
    const event = lens.glimpse(listed);
    const { shapes, tone } = markOf(event);
    return html`<button class="link" @click=${(): void => choose(event.key)}>
      <span class="mark toned ${tone}">${icon(shapes)}</span
      ><span class="clip"><b>${titleOf(event)}</b> ${labelOf(event)}</span>
    </button>`;
  });
  const unlisted = events.length - links.length;
  return html`${links}${unlisted > 0 ? html`<p class="absent">And ${plural(unlisted, 'more event')}</p>` : nothing}`;
}
