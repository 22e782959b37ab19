import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { TraceEvent } from '../../src/model/events.ts';
import type { Masker } from '../../src/redact/masker.ts';
import { renderValue } from '../internal/content/value.ts';
import type { Lens } from '../internal/lens.ts';
import { section, valueSection } from './section.ts';

/** The records that an event came from or, with none selected, what the log says of the run. */
export function renderRaw(lens: Lens, event: TraceEvent | undefined, isIncomplete: boolean): unknown {
  if (event === undefined) return valueSection('Recorded with the run', lens.mask(lens.run.meta));
  // A span may quote a secret file whose reading is yet to come, and until then could not be masked.
  if (isIncomplete && (event.kind === 'span' || event.span !== undefined))
    return section('Source record', html`<p class="absent">Shown once the log has been read.</p>`);
  const records = lens.recordsOf(event.key);
  if (records[0] === undefined) return valueSection('Event', event);
  const merged = guard([event.key, records.length], () => renderValue(records.slice(1), 'Merged records'));
  const copied = (masker: Masker): unknown[] => masker.records(lens.run.events[event.key] ?? event, lens.run);
  return html`${section('Source record', renderValue(records[0], 'Source record'), (masker) => copied(masker)[0])}
  ${records.length > 1 ? section('Merged records', merged, (masker) => copied(masker).slice(1)) : nothing}`;
}
