import { CircleAlert, Hourglass, Inbox } from 'lucide';
import type { Catalogue } from './catalogue.ts';
import type { Kit } from '../kit.ts';
import type { Mask } from '../states.ts';

function failure({ html, icon }: Kit, title: string, text: string, retry: () => void): unknown {
  return html`<div part="state" class="state error" role="alert">
    ${icon(CircleAlert)}<strong>${title}</strong>
    <p>${text}</p>
    <button class="outlined" @click=${retry}>Try again</button>
  </div>`;
}

/** What stands in for a list that has no runs, or none yet. */
export function renderUnlisted(kit: Kit, { listing, label }: Catalogue, mask: Mask): unknown {
  if (listing.failure !== undefined)
    return failure(kit, 'Could not list the runs', mask(listing.failure), () => listing.more());
  if (!listing.isComplete) return kit.stateMessage(Hourglass, 'Loading the runs', `Waiting for ${label}`);
  const place = listing.service === undefined ? `in ${label}` : `of ${mask(listing.service)}`;
  return kit.stateMessage(Inbox, 'No runs', `There are no recent runs ${place}.`);
}

/** What stands in for a run that is not there, or not yet. */
export function renderUnopened(kit: Kit, catalogue: Catalogue, id: string | undefined, mask: Mask): unknown {
  if (id === undefined) return renderUnlisted(kit, catalogue, mask);
  const { opened, label } = catalogue;
  const fault = opened.get(id).failure;
  if (fault === undefined) return kit.stateMessage(Hourglass, 'Loading the run', `Waiting for ${label}`);
  return failure(kit, 'Could not open the run', mask(fault), () => opened.forget(id));
}

/** Under a list: how far it has got, and what went wrong that no view of a run tells of. */
export function renderListEnd(
  { html, icon }: Kit,
  catalogue: Catalogue,
  told: string | undefined,
  mask: Mask,
): unknown {
  const { listing, opened } = catalogue;
  const failures = opened.failures.filter(([id]) => id !== told);
  const fault = (listing.runs.length > 0 ? listing.failure : undefined) ?? failures[0]?.[1];
  const retry = (): void => {
    if (listing.failure !== undefined) listing.more();
    for (const [id] of failures) opened.forget(id);
  };
  if (fault !== undefined)
    return html`<p part="notice" class="notice error" role="alert">
      ${icon(CircleAlert)}<span class="grow">${mask(fault)}</span>
      <button class="outlined" @click=${retry}>Try again</button>
    </p>`;
  if (listing.runs.length === 0 || listing.isComplete) return undefined;
  return html`<p part="notice" class="notice neutral" role="status">
    ${listing.isLoading ? 'Loading more…' : 'Scroll for older runs'}
  </p>`;
}
